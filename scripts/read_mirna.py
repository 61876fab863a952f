from hubsieve.cohorts.cohort import read_mirna
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    samples = store.read_samples(job.input.samples).index
    layer = read_mirna(
        stored.source_files(job.input)["mirna"], job.params.settings["mirna"], samples
    )
    store.write_matrix(layer, job.output.expression)
