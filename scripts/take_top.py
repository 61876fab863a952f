from hubsieve.files import store
from hubsieve.signatures.top import top_signatures
from hubsieve.workflow.job import running

with running(globals()) as job:
    rankings = {job.wildcards.method: store.read_tsv(job.input.ranking)}
    hubs = store.read_genes(job.input.hubs[0]) if job.input.hubs else []
    (genes,) = top_signatures(rankings, job.params.top, hubs).values()
    store.write_genes(genes, job.output.signature)
