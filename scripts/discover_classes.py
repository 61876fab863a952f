from hubsieve.files import store
from hubsieve.studies.assembly import assemble
from hubsieve.studies.discovery import discover, warn_of_cohorts
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    matrices = stored.by_cohort(job, "expression", store.read_frame)
    tables = stored.by_cohort(job, "samples", store.read_samples)
    study = assemble(matrices, tables, job.params.study)
    found = discover(study.expression, job.params.study["discover"], job.params.seed, job.threads)
    warn_of_cohorts(found.labels, study.samples["cohort"])
    store.write_tsv(found.evidence, job.output.evidence)
    store.write_tsv(found.labels.rename_axis("sample").reset_index(name="label"), job.output.labels)
    store.write_frame(found.consensus, job.output.consensus)
