"""The `references` and `services` sections."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hubsieve.settings.fields import (
    LOWER_CASE,
    Checksums,
    FilePath,
    Name,
    Section,
    Text,
    Url,
    Word,
    about,
    shaped,
    switchable,
)

DOWNLOAD_MIN_SCORE = 700
MSIGDB_COLLECTIONS = {
    "go_bp": "c5.go.bp",
    "go_cc": "c5.go.cc",
    "go_mf": "c5.go.mf",
    "hallmark": "h.all",
    "reactome": "c2.cp.reactome",
    "kegg": "c2.cp.kegg_legacy",
}
ENRICHR_LIBRARIES = {
    "go_bp": "GO_Biological_Process_2026",
    "go_cc": "GO_Cellular_Component_2026",
    "go_mf": "GO_Molecular_Function_2026",
    "hallmark": "MSigDB_Hallmark_2020",
    "reactome": "Reactome_Pathways_2024",
    "kegg": "KEGG_2021_Human",
}
Release = Annotated[Text, shaped(r"\d{4}-\d\d-\d\d", "Give a release such as '2026-10-06'.")]


class Interactions(Section):
    shorthand = "file"
    file: FilePath | None = about("An edge list, a SIF file, or STRING's links.", None)
    info: FilePath | None = about("STRING's protein.info, if the file has STRING ids.", None)
    source: Annotated[Literal["string"], LOWER_CASE] | None = None
    version: Word = "12.0"
    physical: bool = about("Only physical interactions.", False)
    min_score: float | None = about(
        "From 0 to 1 or to 1000. By default 700 for a download, and none for a file.",
        None,
        ge=0,
        le=1000,
    )
    sha256: Checksums = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self.require_one_of("file", "source")
        return self

    @property
    def score_floor(self) -> float:
        if self.min_score is not None:
            return self.min_score
        return DOWNLOAD_MIN_SCORE if self.source else 0


class GeneSets(Section):
    shorthand = "file"
    file: FilePath | None = about("A GMT file.", None)
    source: Annotated[Literal["msigdb", "enrichr"], LOWER_CASE] | None = None
    collection: Word | None = about(
        "MSigDB's name; known for go_bp, go_cc, go_mf, kegg, reactome and hallmark.", None
    )
    release: Word = "2026.1.Hs"
    library: Word | None = about("Enrichr's name; known for the same six.", None)
    sha256: Checksums = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self.require_one_of("file", "source")
        return self

    def named(self, name: str) -> Self:
        """With the service's name for the collection that the config calls `name`."""
        if self.source is None:
            return self
        key, known = "collection", MSIGDB_COLLECTIONS
        if self.source == "enrichr":
            key, known = "library", ENRICHR_LIBRARIES
        if (wanted := getattr(self, key) or known.get(name)) is None:
            raise ValueError(f"give gene_sets.{name} the `{key}` to download.")
        return self.model_copy(update={key: wanted})


class Symbols(Section):
    """HGNC's table."""

    file: FilePath | None = None
    source: Annotated[Literal["hgnc"], LOWER_CASE] = "hgnc"
    release: Release | None = about("A quarterly release.", None)
    sha256: Checksums = Field(default_factory=dict)


class References(Section):
    ppi: Interactions | None = None
    gene_sets: dict[Name, GeneSets] = about(
        "Collections by name. The one named go_bp filters the protein network's genes.", {}
    )
    symbols: Annotated[Symbols | None, switchable(Symbols)] = about(
        "HGNC's table, or false. By default it is downloaded if anything else is.", None
    )

    @classmethod
    def usual(cls) -> Self:
        """What comes with a downloaded cohort. KEGG's own terms of use keep it out."""
        sets = {name: GeneSets(source="msigdb") for name in MSIGDB_COLLECTIONS if name != "kegg"}
        return cls(ppi=Interactions(source="string"), gene_sets=sets)

    def completed(self, downloads_cohorts: bool) -> Self:
        gene_sets = {name: sets.named(name) for name, sets in self.gene_sets.items()}
        downloads = downloads_cohorts or any(
            part is not None and part.source for part in (self.ppi, *gene_sets.values())
        )
        symbols = self.symbols
        if downloads and "symbols" not in self.model_fields_set:
            symbols = Symbols()
        return self.model_copy(update={"gene_sets": gene_sets, "symbols": symbols})


class Services(Section):
    """Base URLs, for mirrors."""

    xena_tcga: Url = "https://tcga-xena-hub.s3.us-east-1.amazonaws.com"
    xena_gdc: Url = "https://gdc-hub.s3.us-east-1.amazonaws.com"
    geo_ftp: Url = "https://ftp.ncbi.nlm.nih.gov"
    geo_web: Url = "https://www.ncbi.nlm.nih.gov"
    string: Url = "https://stringdb-downloads.org"
    msigdb: Url = "https://data.broadinstitute.org"
    enrichr: Url = "https://maayanlab.cloud"
    hgnc: Url = "https://storage.googleapis.com"
    retry_seconds: float = about("The first wait between tries; it doubles.", 2, ge=0)


ReferenceSettings = Interactions | GeneSets | Symbols
