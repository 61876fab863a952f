from hubsieve.files import store
from hubsieve.studies.folds import study_folds
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    design = stored.design(job.input.design)
    table = design.to_table().filter(["patient", "label"]).rename_axis("sample").reset_index()
    table["fold"] = study_folds(design, job.params.folds, job.params.seed)
    store.write_tsv(table, job.output.folds)
