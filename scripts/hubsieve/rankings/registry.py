"""The ranking methods. Each module has `score(data, rng, threads)`, giving a number per gene.

Larger is better, and a score of zero or less means that the method does not choose the gene.
"""

from dataclasses import dataclass

from hubsieve.messages import listing
from hubsieve.settings.studies import StudySettings


@dataclass(frozen=True)
class Method:
    title: str
    module: str
    protein_hubs: bool = True
    threads: int = 1  # The most that it can use well.


METHODS = {
    # HSSG orders genes exactly as the Fisher score does, so its protein hubs would be the same.
    "hssg": Method("HSSG", "hubsieve.rankings.hssg", protein_hubs=False),
    "fisher": Method("Fisher score", "hubsieve.rankings.fisher"),
    "random": Method("Random", "hubsieve.rankings.random", protein_hubs=False),
    "limma": Method("limma", "hubsieve.rankings.limma"),
    "deseq2": Method("DESeq2", "hubsieve.rankings.deseq2", threads=8),
    "variance": Method("Variance", "hubsieve.rankings.variance"),
    "kruskal": Method("Kruskal-Wallis", "hubsieve.rankings.kruskal"),
    "entropy": Method("Entropy", "hubsieve.rankings.entropy"),
    "random_forest": Method("Random forest", "hubsieve.rankings.random_forest", threads=8),
    "lasso": Method("Lasso", "hubsieve.rankings.lasso"),
    "relieff": Method("ReliefF", "hubsieve.rankings.relieff", threads=4),
    "wgcna": Method("WGCNA", "hubsieve.rankings.wgcna"),
}
# With the one that ranks genes where survival is the outcome.
RANKINGS = METHODS | {"cox": Method("Cox", "hubsieve.prognosis.ranking", threads=4)}


def chosen_methods(study: StudySettings) -> list[str]:
    """Those that the study asks for, with the two that every study of classes needs."""
    if study.outcome:
        return ["cox"]
    wanted = {"hssg", "fisher", *map(str.lower, study.methods or METHODS)}
    if unknown := sorted(wanted - set(METHODS)):
        raise ValueError(f"no method is named {unknown[0]}. Use {listing(METHODS, 20)}.")
    return [method for method in METHODS if method in wanted]
