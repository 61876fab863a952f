from hubsieve.cohorts.cohort import read_cohort
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    files, symbols = stored.source_files(job.input), stored.symbols(job.input)
    cohort = read_cohort(job.wildcards.cohort, files, job.params.settings["cohort"], symbols)
    store.write_matrix(cohort.layer.expression, job.output.expression)
    store.write_matrix(cohort.layer.counts, job.output.counts)
    store.write_tsv(cohort.samples, job.output.samples)
    store.write_tsv(cohort.survival, job.output.survival)
