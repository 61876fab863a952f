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
    account: str  # For Methods; it follows "Genes were ranked by".
    protein_hubs: bool = True
    threads: int = 1  # The most that it can use well.


METHODS = {
    # HSSG orders genes exactly as the Fisher score does, so its protein hubs would be the same.
    "hssg": Method(
        "HSSG",
        "hubsieve.rankings.hssg",
        "HSSG (Pang et al. 2022), computed as the one-way ANOVA F that it equals",
        protein_hubs=False,
    ),
    "fisher": Method(
        "Fisher score", "hubsieve.rankings.fisher", "the Fisher score (Li and Xu 2019)"
    ),
    "random": Method("Random", "hubsieve.rankings.random", "chance", protein_hubs=False),
    "limma": Method("limma", "hubsieve.rankings.limma", "limma's absolute log fold change"),
    "deseq2": Method(
        "DESeq2",
        "hubsieve.rankings.deseq2",
        "the Wald statistic of DESeq2 (Love et al. 2014), in PyDESeq2 (Muzellec et al. 2023)",
        threads=8,
    ),
    "variance": Method("Variance", "hubsieve.rankings.variance", "variance"),
    "kruskal": Method(
        "Kruskal-Wallis", "hubsieve.rankings.kruskal", "the Kruskal-Wallis statistic"
    ),
    "entropy": Method("Entropy", "hubsieve.rankings.entropy", "information gain"),
    "random_forest": Method(
        "Random forest",
        "hubsieve.rankings.random_forest",
        "Gini importance in 500 trees (Breiman 2001)",
        threads=8,
    ),
    "lasso": Method("Lasso", "hubsieve.rankings.lasso", "the Lasso (Tibshirani 1996)"),
    "relieff": Method(
        "ReliefF", "hubsieve.rankings.relieff", "ReliefF (Kononenko 1994)", threads=4
    ),
    "wgcna": Method(
        "WGCNA",
        "hubsieve.rankings.wgcna",
        "membership of the best WGCNA module (Langfelder and Horvath 2008)",
    ),
}
# With the one that ranks genes where survival is the outcome.
RANKINGS = METHODS | {
    "cox": Method("Cox", "hubsieve.prognosis.ranking", "the p of their Cox test", threads=4)
}


def chosen_methods(study: StudySettings) -> list[str]:
    """Those that the study asks for, with the two that every study of classes needs."""
    if study.outcome:
        return ["cox"]
    wanted = {"hssg", "fisher", *map(str.lower, study.methods or METHODS)}
    if unknown := sorted(wanted - set(METHODS)):
        raise ValueError(f"no method is named {unknown[0]}. Use {listing(METHODS, 20)}.")
    return [method for method in METHODS if method in wanted]
