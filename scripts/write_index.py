from pathlib import Path

from hubsieve.report.index import index_page
from hubsieve.workflow.job import running

with running(globals()) as job:
    page = index_page(job.input.summaries, job.input.cohorts, failed={})
    Path(job.output.page).write_text(page, encoding="utf-8")
