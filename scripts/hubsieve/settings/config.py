"""The whole config, and the words for what is wrong with one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import PrivateAttr, ValidationError
from pydantic_core import ErrorDetails

from hubsieve.messages import InputError
from hubsieve.settings.cohorts import CohortSettings, GeoCohort, XenaCohort
from hubsieve.settings.fields import FilePath, Name, Section, about, section
from hubsieve.settings.references import References, Services
from hubsieve.settings.series import members, with_tcga
from hubsieve.settings.studies import StudySettings

MOST_FAULTS = 5
WORDINGS = {
    "greater_than": "{input} must be above {gt:g}.",
    "greater_than_equal": "{input} is less than the minimum of {ge:g}.",
    "less_than_equal": "{input} is greater than the maximum of {le:g}.",
    "literal_error": "'{input}' is not one of {expected}.",
    "union_tag_invalid": "the source '{tag}' is not one of {expected_tags}.",
    "union_tag_not_found": "give the cohort a `source`: local, geo or xena.",
    "model_type": "'{input}' is not a section. Give its keys, as in {{key: value}}.",
    "value_error": "{error}",
}


class Config(Section):
    """The settings of a hubsieve run. config/README.md shows them in use."""

    results: FilePath = about("The folder for all outputs.", "results")
    cache: FilePath = about("The folder for downloads.", "resources")
    seed: int = about("Fixes every random draw.", 1, ge=0, lt=2**32)
    cohorts: dict[Name, CohortSettings] = about("Data sources by name.", {})
    studies: dict[Name, StudySettings] = about("Questions by name.", {})
    references: References = section(References)
    services: Services = section(Services)
    _series: dict[str, list[str]] = PrivateAttr(default_factory=dict)

    @property
    def series(self) -> dict[str, list[str]]:
        """The names of the studies that each series became."""
        return self._series


def read_config(given: Mapping[str, Any]) -> Config:
    """Checked, and with every default filled in."""
    try:
        config = Config.model_validate(given)
    except ValidationError as error:
        faults = sorted({_explain(fault) for fault in error.errors()})
        raise InputError("\n".join(faults[:MOST_FAULTS])) from None
    config = _with_series_spelt_out(config)
    if not config.cohorts:
        raise InputError("Config, the top level: give `cohorts`, or a study with `each: TCGA`.")
    downloads = any(map(_is_downloaded, config.cohorts.values()))
    references = config.references
    if downloads and "references" not in config.model_fields_set:
        references = References.usual()
    with faults_at("references"):
        references = references.completed(downloads)
    studies = {}
    for name, study in config.studies.items():
        with faults_at(f"studies.{name}"):
            in_series = any(name in names for names in config.series.values())
            studies[name] = study.completed(config.cohorts, in_series)
    return config.model_copy(update={"references": references, "studies": studies})


def _with_series_spelt_out(config: Config) -> Config:
    cohorts, studies = dict(config.cohorts), dict[str, StudySettings]()
    for name, study in config.studies.items():
        if study.each:
            own = members(name, study, with_tcga(study.each, cohorts))
            config.series[name] = list(own)
        else:
            own = {name: study.model_copy(update={"cohorts": with_tcga(study.cohorts, cohorts)})}
        if twice := set(own) & set(studies):
            raise InputError(f"Config, studies.{name}: two studies are {min(twice)}. Rename one.")
        studies |= own
    return config.model_copy(update={"cohorts": cohorts, "studies": studies})


@contextmanager
def faults_at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(f"Config, {place}: {error}") from None


def _is_downloaded(cohort: CohortSettings) -> bool:
    if isinstance(cohort, GeoCohort):
        return cohort.accession is not None
    return isinstance(cohort, XenaCohort)


def _explain(fault: ErrorDetails) -> str:
    path = [str(key) for key in fault["loc"] if key != "[key]"]
    if path[:1] == ["cohorts"]:
        del path[2:3]  # The source, which pydantic puts below the cohort's name.
    if fault["type"] == "missing":
        message = f"'{path.pop()}' is a required key."
    elif fault["type"] in WORDINGS:
        message = WORDINGS[fault["type"]].format(input=fault["input"], **fault.get("ctx", {}))
    else:
        message = f"{fault['input']!r} will not do. {fault['msg']}."
    return f"Config, {'.'.join(path) or 'the top level'}: {message}"
