from hubsieve.files import store
from hubsieve.references.hgnc import read_hgnc
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    store.write_frame(read_hgnc(stored.source_files(job.input)["file"]), job.output.table)
