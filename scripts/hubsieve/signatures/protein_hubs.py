"""One ranking's protein hubs."""

from hubsieve.messages import caution, describe, note
from hubsieve.networks.centralities import hub_scores
from hubsieve.rankings.registry import RANKINGS
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.studies.dataset import generator

LEADING_METHODS = ("fisher", "cox")


def learn(material: Material, method: str) -> Lesson:
    chain, ranking, name = material.protein_chain, material.rankings[method], f"{method}_ppi_hubs"
    if not material.with_tables:
        return Lesson({name: chain.hubs_of(ranking)})
    if method in LEADING_METHODS and len(ranking) <= chain.settings.top:
        caution(f"ppi.top takes all {len(ranking):,} genes, so none can be enriched. Lower it.")
    genes = chain.genes(ranking)
    edges = chain.edges(genes)
    scores = hub_scores(edges, generator(material.seed, "epc"))
    # A method that ranked nothing has already said why.
    if len(ranking) and (doubt := chain.doubt(scores, len(genes))):
        tell = caution if method in LEADING_METHODS else note
        tell(f"{RANKINGS[method].title}: {doubt}")
    kept = ""
    if chain.processes is not None:
        test = "an EASE score" if chain.settings.ease else "p"
        kept = f", kept if in a GO process with {test} below 0.05 and more than ten of them,"
    describe(
        "Networks",
        f"Each ranking's top {chain.settings.top:,} genes{kept} were joined by protein "
        f"interactions, and the {chain.settings.hubs} of highest maximal clique centrality "
        "(Chin et al. 2014) taken as hubs.",
    )
    tables = {f"ppi/{method}/hubs": scores, f"ppi/{method}/edges": edges}
    return Lesson({name: chain.hubs(scores)}, tables)
