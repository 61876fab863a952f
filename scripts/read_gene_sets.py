from hubsieve.files import store
from hubsieve.references.gene_sets import read_gene_sets
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    table = read_gene_sets(stored.source_files(job.input)["file"], stored.symbols(job.input))
    store.write_frame(table, job.output.table)
