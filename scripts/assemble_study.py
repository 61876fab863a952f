from hubsieve.files import store
from hubsieve.studies.assembly import assemble
from hubsieve.studies.overview import principal_components
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    matrices = stored.by_cohort(job, "expression", store.read_frame)
    tables = stored.by_cohort(job, "samples", store.read_samples)
    discovered = store.read_samples(job.input.labels[0])["label"] if job.input.labels else None
    study = assemble(matrices, tables, job.params.study, discovered)
    store.write_matrix(study.expression, job.output.expression)
    store.write_matrix(study.uncorrected, job.output.uncorrected)
    store.write_tsv(study.samples, job.output.samples)
    store.write_tsv(study.left_out, job.output.left_out)
    store.write_tsv(principal_components(study), job.output.pca)
