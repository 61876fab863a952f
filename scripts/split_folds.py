from hubsieve.files import store
from hubsieve.studies.folds import study_folds
from hubsieve.workflow.job import running

with running(globals()) as job:
    samples = store.read_samples(job.input.samples)
    samples["fold"] = study_folds(samples, job.params.folds, job.params.seed)
    store.write_tsv(samples[["sample", "patient", "label", "fold"]], job.output.folds)
