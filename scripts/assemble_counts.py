from hubsieve.files import store
from hubsieve.studies.assembly import assemble_counts
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    matrices = stored.by_cohort(job, "counts", store.read_frame)
    samples, genes = store.read_samples(job.input.samples), store.read_index(job.input.expression)
    store.write_matrix(assemble_counts(matrices, samples, genes), job.output.counts)
