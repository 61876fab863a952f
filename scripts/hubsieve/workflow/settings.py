"""From a user's config to complete settings, with the checks that a schema cannot express."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hubsieve.messages import InputError, listing
from hubsieve.rankings.registry import METHODS
from hubsieve.workflow.locations import CONFIG, ROOT
from hubsieve.workflow.schema import conform, read_yaml

Settings = dict[str, Any]

# What each of Xena's RNA data sets holds. All are stored as log2(x + 1).
XENA_DATASETS = {
    "tcga": {"HiSeqV2": "log2"},
    "gdc": {
        "star_counts": "counts",
        "star_tpm": "log2",
        "star_fpkm": "log2",
        "star_fpkm-uq": "log2",
    },
}
KNOWN_COLLECTIONS = {  # At MSigDB, and at Enrichr.
    "go_bp": ("c5.go.bp", "GO_Biological_Process_2026"),
    "go_cc": ("c5.go.cc", "GO_Cellular_Component_2026"),
    "go_mf": ("c5.go.mf", "GO_Molecular_Function_2026"),
    "hallmark": ("h.all", "MSigDB_Hallmark_2020"),
    "reactome": ("c2.cp.reactome", "Reactome_Pathways_2024"),
    "kegg": ("c2.cp.kegg_legacy", "KEGG_2021_Human"),
}


def resolve(config: Mapping[str, Any]) -> Settings:
    """A config that names cohorts or studies stands alone; any other adjusts config/config.yaml."""
    if not {"cohorts", "studies"} & set(config):
        config = {**read_yaml(CONFIG if CONFIG.exists() else ROOT / CONFIG), **config}
    settings = conform(config)
    for name, cohort in settings["cohorts"].items():
        _complete_cohort(cohort, f"cohorts.{name}")
    _complete_references(settings)
    for name, study in settings["studies"].items():
        _complete_study(study, settings["cohorts"], f"studies.{name}")
    for key in ("results", "cache"):
        settings[key] = str(Path(settings[key]).expanduser())
    return settings


def _fail(place: str, message: str) -> InputError:
    return InputError(f"Config, {place}: {message}")


def _one_of(section: Mapping[str, Any], place: str, first: str, second: str) -> None:
    if (first in section) == (second in section):
        raise _fail(place, f"give either `{first}` or `{second}`.")


def _complete_cohort(cohort: Settings, place: str) -> None:
    if cohort["source"] == "geo":
        _one_of(cohort, place, "accession", "file")
    if cohort["source"] != "xena":
        return
    cohort["project"] = cohort["project"].removeprefix("TCGA-")
    datasets = XENA_DATASETS[cohort["hub"]]
    dataset = cohort.setdefault("dataset", next(iter(datasets)))
    if dataset not in datasets:
        retired = " The htseq files are retired: use star_counts on gdc." * ("htseq" in dataset)
        raise _fail(
            f"{place}.dataset", f"the {cohort['hub']} hub has {listing(datasets)}.{retired}"
        )
    cohort |= {"scale": datasets[dataset], "samples_in": "columns", "survival": {}}
    if cohort["scale"] == "counts":
        cohort |= {"log2_offset": 1, "round_counts": True}
    if (mirna := cohort.pop("mirna", False)) is not False:
        cohort["mirna"] = {"hub": cohort["hub"], "scale": "log2", "samples_in": "columns", **mirna}


def _complete_references(settings: Settings) -> None:
    online = any(c["source"] == "xena" or "accession" in c for c in settings["cohorts"].values())
    if "references" not in settings:
        sets = {name: {"source": "msigdb"} for name in KNOWN_COLLECTIONS if name != "kegg"}
        usual = {"ppi": {"source": "string"}, "gene_sets": sets} if online else {}
        alone = {"cohorts": {"any": {"source": "geo"}}, "references": usual}
        settings["references"] = conform(alone)["references"]
    references = settings["references"]
    if ppi := references.get("ppi"):
        _one_of(ppi, "references.ppi", "file", "source")
        ppi.setdefault("min_score", 700 if "source" in ppi else 0)
    for name, collection in references["gene_sets"].items():
        place = f"references.gene_sets.{name}"
        _one_of(collection, place, "file", "source")
        if source := collection.get("source"):
            key, column = ("library", 1) if source == "enrichr" else ("collection", 0)
            if key not in collection and name not in KNOWN_COLLECTIONS:
                raise _fail(place, f"give the `{key}` to download.")
            collection.setdefault(key, KNOWN_COLLECTIONS.get(name, "--")[column])
    online |= any("source" in part for part in [ppi or {}, *references["gene_sets"].values()])
    if (symbols := references.pop("symbols", {} if online else False)) is not False:
        references["symbols"] = symbols if "file" in symbols else {"source": "hgnc", **symbols}


def _complete_study(study: Settings, cohorts: Settings, place: str) -> None:
    if study.get("discover") is False:
        del study["discover"]
    _one_of(study, place, "label", "discover")
    survival = study["survival"]
    named = {"cohorts": study["cohorts"], "validate": study["validate"]}
    for key, names in (named | {"survival.cohorts": survival.get("cohorts", [])}).items():
        if unknown := [name for name in names if name not in cohorts]:
            raise _fail(
                f"{place}.{key}", f"no cohort is named {unknown[0]}. Use {listing(cohorts)}."
            )
    if shared := set(study["validate"]) & set(study["cohorts"]):
        raise _fail(f"{place}.validate", f"{listing(shared)} is in the study, so not independent.")
    followed = survival.setdefault(
        "cohorts", [c for c in study["cohorts"] if "survival" in cohorts[c]]
    )
    if lacking := [name for name in followed if "survival" not in cohorts[name]]:
        raise _fail(f"{place}.survival", f"give the cohort {lacking[0]} a `survival` table.")
    for names in (study["cohorts"], study["validate"], followed):
        names.sort()
    wanted = {"hssg", "fisher", *map(str.lower, study.get("methods", METHODS))}
    if unknown := sorted(wanted - set(METHODS)):
        raise _fail(
            f"{place}.methods", f"no method is named {unknown[0]}. Use {listing(METHODS, 20)}."
        )
    study["methods"] = [method for method in METHODS if method in wanted]
    for key in ("network", "mirna_network", "panel"):
        study[key]["min_genes"] = min(study[key]["min_genes"], study[key]["max_genes"])
