import pandas as pd

from hubsieve.evidence.screening import obstacle
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    reason = obstacle(
        stored.by_cohort(job, "samples", store.read_samples),
        stored.by_cohort(job, "follow_up", store.read_tsv),
        job.params.study.settings,
        job.params.in_series,
    )
    store.write_tsv(pd.DataFrame({"text": [reason] if reason else []}), job.output.obstacle)
