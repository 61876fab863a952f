"""Signatures that are simply the top of a ranking."""

from hubsieve.rankings.ranking import top_genes
from hubsieve.signatures.lesson import Lesson, Material

MIN_LIMMA_GENES = 50


def leading(material: Material, method: str) -> Lesson:
    genes = top_genes(material.rankings[method], material.settings.ppi.top)
    return Lesson({f"{method}_top": genes})


def limma(material: Material, variant: str) -> Lesson:
    """As long as HSSG's hubs, beside which the HSSG paper sets it."""
    size = max(len(material.signatures["hssg_hubs"]), MIN_LIMMA_GENES)
    return Lesson({"limma_top": top_genes(material.rankings["limma"], size)})
