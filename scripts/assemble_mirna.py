from hubsieve.files import store
from hubsieve.studies.assembly import assemble_layer
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    matrices = stored.by_cohort(job, "expression", store.read_frame)
    study = assemble_layer(matrices, store.read_samples(job.input.samples))
    store.write_matrix(study.expression, job.output.expression)
    store.write_matrix(study.uncorrected, job.output.uncorrected)
    store.write_tsv(study.samples, job.output.samples)
    store.write_tsv(study.left_out, job.output.left_out)
