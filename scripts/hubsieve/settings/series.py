"""A series: one study repeated for each of many cohorts."""

from collections.abc import Mapping

from hubsieve.settings.cohorts import CohortSettings, XenaCohort
from hubsieve.settings.studies import StudySettings

TCGA = (
    *("ACC", "BLCA", "BRCA", "CESC", "CHOL", "COAD", "DLBC", "ESCA", "GBM", "HNSC", "KICH"),
    *("KIRC", "KIRP", "LAML", "LGG", "LIHC", "LUAD", "LUSC", "MESO", "OV", "PAAD", "PCPG"),
    *("PRAD", "READ", "SARC", "SKCM", "STAD", "TGCT", "THCA", "THYM", "UCEC", "UCS", "UVM"),
)


def with_tcga(names: list[str], cohorts: dict[str, CohortSettings]) -> list[str]:
    """TCGA stands for its 33 projects. Those that `cohorts` lacks are added to it, from Xena."""
    spelt_out: list[str] = []
    for name in names:
        if name.upper() != "TCGA" or name in cohorts:
            spelt_out.append(name)
            continue
        spelt_out += TCGA
        for project in TCGA:
            cohorts.setdefault(project, XenaCohort(source="xena", project=project))
    return list(dict.fromkeys(spelt_out))


def members(name: str, series: StudySettings, cohorts: list[str]) -> Mapping[str, StudySettings]:
    """A cohort is never validated in itself."""
    return {
        f"{name}_{cohort}": series.model_copy(
            update={
                "cohorts": [cohort],
                "each": None,
                "validation": [other for other in series.validation if other != cohort],
            }
        )
        for cohort in sorted(cohorts)
    }
