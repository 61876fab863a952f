from hubsieve.series.across import series_tables
from hubsieve.workflow import stored
from hubsieve.workflow.job import running
from hubsieve.workflow.stored_series import StoredSeries

with running(globals()) as job:
    series = StoredSeries(job.input.summaries, job.input.tables)
    tables = series_tables(
        series.members, series.unanswered, series.model, series.values, job.params.discovered
    )
    stored.write_tables(tables, job.output)
