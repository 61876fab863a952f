from hubsieve.evidence.enrichment import enrich
from hubsieve.files import store
from hubsieve.signatures.over_representation import Collection
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    change = store.read_tsv(job.input.differential).set_index("gene")["log2_fold_change"]
    memberships = stored.by_name(job.input.collections, store.read_frame)
    collections = {name: Collection(table, change.index) for name, table in memberships.items()}
    genes, ease = store.read_genes(job.input.signature), job.params.study["enrichment"]["ease"]
    for part, table in enrich(genes, change, collections, ease).items():
        store.write_tsv(table, job.output[part])
