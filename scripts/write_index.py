from hubsieve.files import store
from hubsieve.report.page import index_page
from hubsieve.workflow.job import running

with running(globals()) as job:
    summaries = [store.read_json(path) for path in job.input.summaries]
    cohorts = [store.read_samples(path) for path in job.input.cohorts]
    store.write_text(index_page(summaries, cohorts), job.output.page)
