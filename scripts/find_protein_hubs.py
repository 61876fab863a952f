import pandas as pd

from hubsieve.files import store
from hubsieve.messages import caution, note
from hubsieve.networks.centralities import hub_scores
from hubsieve.rankings.registry import METHODS
from hubsieve.studies.dataset import generator
from hubsieve.workflow.job import running
from hubsieve.workflow.stored_proteins import protein_chain

with running(globals()) as job:
    method, ranking = job.wildcards.method, store.read_tsv(job.input.ranking)
    chain = protein_chain(job, pd.Index(store.read_genes(job.input.background)))
    if method == "fisher" and len(ranking) <= chain.settings["top"]:
        caution(f"ppi.top takes all {len(ranking):,} genes, so none can be enriched. Lower it.")
    genes = chain.genes(ranking)
    edges = chain.edges(genes)
    scores = hub_scores(edges, generator(job.params.seed, "epc"))
    if doubt := chain.doubt(scores, len(genes)):
        (caution if method == "fisher" else note)(f"{METHODS[method].title}: {doubt}")
    store.write_tsv(edges, job.output.edges)
    store.write_tsv(scores, job.output.hubs)
    store.write_genes(chain.hubs(scores), job.output.signature)
