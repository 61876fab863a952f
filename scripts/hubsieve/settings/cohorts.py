"""The `cohorts` section: local files, GEO series and Xena projects."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from hubsieve.messages import listing
from hubsieve.settings.fields import (
    LOWER_CASE,
    UPPER_CASE,
    Checksums,
    FilePath,
    Section,
    Text,
    Values,
    about,
    shaped,
    switchable,
)

Scale = Annotated[Literal["counts", "linear", "intensity", "log2"], LOWER_CASE]
Side = Annotated[Literal["columns", "rows"], LOWER_CASE]
Hub = Annotated[Literal["tcga", "gdc"], LOWER_CASE]
Unit = Annotated[Literal["days", "weeks", "months", "years"], LOWER_CASE]
Series = Annotated[str, UPPER_CASE, shaped(r"GSE\d+", "Give a series such as GSE41804.")]
Platform = Annotated[str, UPPER_CASE, shaped(r"GPL\d+", "Give a platform such as GPL570.")]
Project = Annotated[
    str,
    UPPER_CASE,
    AfterValidator(lambda project: project.removeprefix("TCGA-")),
    shaped(r"[A-Z]+", "Give a TCGA project such as KIRC."),
]
Tables = Annotated[
    list[FilePath],
    BeforeValidator(
        lambda paths: paths if isinstance(paths, list) else [paths],
        json_schema_input_type=list[str] | str,
    ),
    Field(min_length=1),
]

# What each of Xena's RNA data sets holds. All are stored as log2(x + 1).
XENA_DATASETS: dict[str, dict[str, Scale]] = {
    "tcga": {"HiSeqV2": "log2"},
    "gdc": {
        "star_counts": "counts",
        "star_tpm": "log2",
        "star_fpkm": "log2",
        "star_fpkm-uq": "log2",
    },
}


class TissueRule(Section):
    """Case-blind glob patterns that tell tumour from normal in a sample field."""

    field: Text
    tumor: Values = Field(default_factory=list)
    normal: Values = Field(default_factory=list)


class PatientRule(Section):
    """The sample field that names the patient."""

    field: Text
    pattern: Text = about(
        "A regular expression for the part of the field that does. Named groups are joined.", ".+"
    )

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"'{pattern}' is not a regular expression: {error}.") from None
        return pattern


class SurvivalTable(Section):
    """A survival table, or its details. Without a file, the sample fields hold the data."""

    shorthand = "file"
    file: Tables | None = None
    time: Text | None = about("The column of times.", None)
    status: Text | None = about("The column of statuses.", None)
    unit: Unit | None = about(
        "By default what the column's name says, else days if plausible.", None
    )
    event: Values | None = about("The statuses that mean an event.", None)
    censored: Values | None = about("The statuses that mean none.", None)

    @model_validator(mode="after")
    def _both_meanings(self) -> Self:
        if (self.event is None) != (self.censored is None):
            raise ValueError("give both `event` and `censored`, or neither.")
        return self


def _survival_section(given: Any) -> Any:
    """`true` stands for the sample fields, and a list for its files."""
    if isinstance(given, bool):
        return {} if given else None
    return {"file": given} if isinstance(given, list) else given


Survival = Annotated[
    SurvivalTable | None,
    BeforeValidator(
        _survival_section, json_schema_input_type=SurvivalTable | list[str] | str | bool
    ),
]


class LocalMirna(Section):
    expression: FilePath
    scale: Scale
    samples_in: Side | None = None
    log2_offset: ClassVar[None] = None
    round_counts: ClassVar[bool] = False


class XenaMirna(Section):
    hub: Hub | None = about("By default the cohort's.", None)
    scale: ClassVar[Scale] = "log2"
    samples_in: ClassVar[Side] = "columns"
    log2_offset: ClassVar[None] = None
    round_counts: ClassVar[bool] = False


class _AnyCohort(Section):
    samples: Tables | None = about("One or more tables of sample or patient fields.", None)
    tissue: TissueRule | None = None
    simulated: bool = about("Mark every report and figure as simulated.", False)


class _FileCohort(_AnyCohort):
    annotation: FilePath | None = about("A table from the matrix's ids to gene symbols.", None)
    round_counts: bool = about("Round estimated counts so that DESeq2 takes them.", False)
    samples_in: Side | None = about("Needed only if the names do not show it.", None)
    survival: Survival = None
    patient: PatientRule | None = None


class LocalCohort(_FileCohort):
    source: Literal["local"]
    expression: FilePath = about("A matrix of genes and samples, or a folder of samples' files.")
    scale: Scale = about("What the values are.")
    log2_offset: float | None = about(
        "The file holds log2(x + this), with x on the given scale.", None, gt=0
    )
    mirna: LocalMirna | None = None

    @property
    def may_have_counts(self) -> bool:
        return self.scale == "counts"


class GeoCohort(_FileCohort):
    source: Literal["geo"]
    accession: Series | None = None
    file: FilePath | None = about("A series matrix on disk.", None)
    platform: Platform | None = None
    counts: FilePath | None = about("Values for a series whose matrix has none.", None)
    scale: Scale | None = about("By default found by GEO2R's rule.", None)
    sha256: Checksums = Field(default_factory=dict)
    log2_offset: ClassVar[None] = None
    mirna: ClassVar[None] = None

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self.require_one_of("accession", "file")
        return self

    @property
    def may_have_counts(self) -> bool:
        """For an accession only the download will tell."""
        if self.scale is not None:
            return self.scale == "counts"
        return self.accession is not None or self.counts is not None


class XenaCohort(_AnyCohort):
    source: Literal["xena"]
    project: Project
    hub: Hub = "tcga"
    dataset: Text | None = about(
        "HiSeqV2 on the TCGA hub; star_counts, star_tpm, star_fpkm or star_fpkm-uq on GDC's.", None
    )
    mirna: Annotated[XenaMirna | None, switchable(XenaMirna)] = None
    sha256: Checksums = Field(default_factory=dict)
    samples_in: ClassVar[Side] = "columns"
    patient: ClassVar[None] = None

    @model_validator(mode="after")
    def _known_dataset(self) -> Self:
        datasets = XENA_DATASETS[self.hub]
        if self.rna_dataset not in datasets:
            message = (
                f"`dataset` is {self.dataset}, but the {self.hub} hub has {listing(datasets)}."
            )
            if "htseq" in self.rna_dataset:
                message += " The htseq files are retired: use star_counts on gdc."
            raise ValueError(message)
        return self

    @property
    def rna_dataset(self) -> str:
        return self.dataset or next(iter(XENA_DATASETS[self.hub]))

    @property
    def scale(self) -> Scale:
        return XENA_DATASETS[self.hub][self.rna_dataset]

    @property
    def may_have_counts(self) -> bool:
        return self.scale == "counts"

    @property
    def log2_offset(self) -> float | None:
        return 1 if self.scale == "counts" else None

    @property
    def round_counts(self) -> bool:
        return self.scale == "counts"

    @property
    def survival(self) -> SurvivalTable:
        return SurvivalTable(unit="days")


def _source_in_lower_case(cohort: Any) -> Any:
    if isinstance(cohort, Mapping) and "source" in cohort:
        return {**cohort, "source": str(cohort["source"]).lower()}
    return cohort


CohortSettings = Annotated[
    LocalCohort | GeoCohort | XenaCohort,
    Field(discriminator="source"),
    BeforeValidator(_source_in_lower_case),
]
MirnaSettings = LocalMirna | XenaMirna
LayerSettings = CohortSettings | MirnaSettings
