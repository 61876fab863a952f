"""What a study will run, given its inputs, and what it must skip."""

from hubsieve.rankings.registry import METHODS
from hubsieve.settings.config import Config


class StudyPlan:
    def __init__(self, config: Config, name: str):
        self.name, settings = name, config.plain()
        self.settings = study = settings["studies"][name]
        self.cohorts, self.validation_cohorts = study["cohorts"], study["validate"]
        self.survival_cohorts = study["survival"]["cohorts"]
        references = settings["references"]
        cohorts = [settings["cohorts"][cohort] for cohort in study["cohorts"]]
        self.discovers = "discover" in study
        self.has_mirna = all("mirna" in cohort for cohort in cohorts)
        self.has_ppi = "ppi" in references
        self.collections = sorted(references["gene_sets"])
        self.filters_by_go = study["ppi"]["enriched_only"] and "go_bp" in self.collections
        self.has_counts = all(config.cohorts[name].may_have_counts for name in study["cohorts"])
        wanted = {"hssg", "fisher", *map(str.lower, study.get("methods", METHODS))}
        study["methods"] = [method for method in METHODS if method in wanted]
        self.methods = [m for m in study["methods"] if m != "deseq2" or self.has_counts]
        slow = study["held_out"]["slow_methods"]
        self.refit_methods = [method for method in self.methods if METHODS[method].refit or slow]
        self.refits_counts = "deseq2" in self.refit_methods
        self.hub_methods = [m for m in self.methods if self.has_ppi and METHODS[m].protein_hubs]
        # Discovered classes have seen every sample, so no fold could be held out from them.
        self.folds = [] if self.discovers else list(range(1, study["held_out"]["folds"] + 1))
        self.used_cohorts = sorted({*study["cohorts"], *study["validate"], *self.survival_cohorts})
        self.simulated = any(settings["cohorts"][c]["simulated"] for c in self.used_cohorts)
        self.owners = [
            *(f"cohorts/{cohort}" for cohort in self.used_cohorts),
            *(f"gene_sets/{collection}" for collection in self.collections),
            *(f"references/{kind}" for kind in ("ppi", "symbols") if kind in references),
        ]

    @property
    def signatures(self) -> list[str]:
        tops = [f"{method}_top" for method in ("fisher", "limma") if method in self.methods]
        hubs = [f"{method}_ppi_hubs" for method in self.hub_methods]
        return ["panel", "hssg_top", "hssg_hubs", "hssg_modules", *tops, *hubs]

    def tables(self, structured: bool) -> list[str]:
        """What the report reads, below the study's folder."""
        discovery = _within("discovery", "evidence.tsv labels.tsv consensus.parquet")
        if not structured:
            return discovery
        comparison = "accuracy curves predictions overlap hub_overlap hierarchical half_split"
        groups = [
            (True, ["samples.tsv", "left_out.tsv", "pca.tsv", "differential.tsv"]),
            (True, ["panel/classifier.tsv", "comparison/heatmaps.parquet"]),
            (True, _within("network", "genes modules summary edges")),
            (True, _within("comparison", f"{comparison} disagreements stability gene_stability")),
            (True, [f"rankings/{method}.tsv" for method in self.methods]),
            (True, [f"signatures/{name}.tsv" for name in self.signatures]),
            (True, [t for m in self.hub_methods for t in _within(f"ppi/{m}", "hubs edges")]),
            (self.collections, [f"enrichment/{name}.tsv" for name in self.signatures]),
            (True, [f"gsea/{part}{c}.tsv" for c in self.collections for part in ("", "running/")]),
            (self.survival_cohorts, _within("survival", "genes signatures curves patients")),
            (self.validation_cohorts, _within("validation", "accuracy predictions")),
            (self.has_mirna, _within("mirna", "rankings/hssg signatures/hssg_modules left_out")),
            (self.compares_layers, _within("multiomics", "accuracy clusters consensus.parquet")),
            (self.discovers, discovery),
        ]
        return [table for wanted, tables in groups if wanted for table in tables]

    def notes(self, structured: bool) -> list[str]:
        """What the steps had to say, below the results folder."""
        steps = ["discovery"] * self.discovers + ["sources"]
        if structured:
            steps += ["assembly", "network", *(f"ranking_{method}" for method in self.methods)]
            steps += [f"ppi_{method}" for method in self.hub_methods]
            steps += [f"gsea_{collection}" for collection in self.collections]
            steps += ["survival"] * bool(self.survival_cohorts)
            steps += ["validation"] * bool(self.validation_cohorts)
        paths = [f"notes/{owner}.tsv" for owner in self.owners]
        paths += [f"studies/{self.name}/notes/{step}.tsv" for step in steps]
        if structured and self.has_mirna:
            paths += [f"notes/mirna/{cohort}.tsv" for cohort in self.cohorts]
            paths += _within(f"studies/{self.name}/mirna/notes", "assembly network")
        return paths

    @property
    def compares_layers(self) -> bool:
        return self.has_mirna and not self.discovers

    @property
    def skipped(self) -> list[str]:
        filter_wanted = self.has_ppi and self.settings["ppi"]["enriched_only"]
        reasons = {
            "DESeq2, as not every cohort has counts": self.methods != self.settings["methods"],
            "DESeq2 in the held-out folds, as it is slow (see held_out.slow_methods)": self.folds
            and self.refit_methods != self.methods,
            "Protein hubs, as there is no references.ppi": not self.has_ppi,
            "The GO filter of the protein network, as no collection is named go_bp": filter_wanted
            and not self.filters_by_go,
            "Enrichment and GSEA, as there are no references.gene_sets": not self.collections,
            "Survival, as no cohort of the study has survival data": not self.survival_cohorts,
            "miRNA and multi-omics, as not every cohort has miRNA": not self.has_mirna,
            "Held-out accuracy and the multi-omics comparison, as discovered classes cannot "
            "validate anything": self.discovers,
        }
        return [reason for reason, holds in reasons.items() if holds]


def _within(folder: str, names: str) -> list[str]:
    return [f"{folder}/{name}" + ".tsv" * ("." not in name) for name in names.split()]
