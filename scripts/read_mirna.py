from hubsieve.cohorts.mirna import read_mirna
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    files = dict(stored.source_files(job.input))
    samples = store.read_samples(files.pop("cohort"))
    mirna = read_mirna(files, job.params.settings["mirna"], samples)
    store.write_matrix(mirna.expression, job.output.expression)
    store.write_tsv(mirna.samples, job.output.samples)
