from hubsieve.files import store
from hubsieve.studies.assembly import assemble
from hubsieve.studies.discovery import discover, warn_of_cohorts
from hubsieve.studies.question import pose
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    settings, seed = job.params.study.settings, job.params.seed
    study = assemble(
        pose(
            stored.by_cohort(job, "samples", store.read_samples),
            settings,
            in_series=job.params.in_series,
        ),
        stored.by_cohort(job, "expression", store.read_frame),
        stored.by_cohort(job, "counts", store.read_frame),
    )
    expression = study.corrected.frame()[study.corrected.expressed]
    units = (study.samples["patient"] + "/" + study.samples["tissue"]).to_numpy()
    found = discover(expression, units, settings.discover, seed, job.threads)
    warn_of_cohorts(found.labels, study.samples["cohort"])
    store.write_tsv(found.evidence, job.output.evidence)
    store.write_tsv(found.labels.rename_axis("sample").reset_index(name="label"), job.output.labels)
    store.write_frame(found.consensus, job.output.consensus)
