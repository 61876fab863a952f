from pathlib import Path

from hubsieve.files import store
from hubsieve.report.figures.saving import save_all
from hubsieve.report.series.figures import drawings
from hubsieve.report.series.page import series_page
from hubsieve.report.series.results import SeriesResults
from hubsieve.report.series.summary import summarise
from hubsieve.report.series.tables import main_tables
from hubsieve.report.workbook import write_workbook
from hubsieve.workflow.job import running

with running(globals()) as job:
    figures, studies = Path(job.output.figures), list(map(store.read_json, job.input.summaries))
    results = SeriesResults(figures.parent, job.input.tables, studies)
    summary, tables = summarise(results), main_tables(results)
    save_all(drawings(results), figures)
    write_workbook(tables, results.simulated, job.output.workbook)
    store.write_json(summary, job.output.summary)
    store.write_text(series_page(results, summary, tables, figures), job.output.page)
