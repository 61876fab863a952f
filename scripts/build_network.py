import pandas as pd

from hubsieve.files import store
from hubsieve.signatures.hssg_chain import explain_weakness, run_chain
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, _ = stored.dataset(job.input)
    ranking = store.read_tsv(job.input.ranking)
    chain = run_chain(data, ranking, job.params.network, job.params.seed, job.threads)
    summary = chain.network.summary()
    explain_weakness(summary)
    store.write_tsv(chain.network.genes, job.output.genes)
    store.write_tsv(chain.network.strongest_edges(per_gene=3), job.output.edges)
    store.write_tsv(chain.modules, job.output.modules)
    store.write_tsv(pd.DataFrame([summary]), job.output.summary)
    for name, genes in chain.signatures.items():
        store.write_genes(genes, job.output[name])
