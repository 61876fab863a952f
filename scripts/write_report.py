from pathlib import Path

from hubsieve.files import store
from hubsieve.report.gene_search import gene_search
from hubsieve.report.page import study_page
from hubsieve.report.results import Results
from hubsieve.report.summary import summarise
from hubsieve.report.tables import main_tables
from hubsieve.report.workbook import write_workbook
from hubsieve.workflow.job import running

with running(globals()) as job:
    folder = Path(job.output.page).parent
    results = Results(folder, job.input.tables, job.params.subject)
    record, tables = store.read_json(job.input.record), main_tables(results)
    summary = summarise(results, record, job.input.notes, job.params.skipped)
    write_workbook(tables, results.simulated, job.output.workbook)
    store.write_json(summary, job.output.summary)
    page = study_page(summary, tables, Path(job.input.figures), record, gene_search(results))
    store.write_text(page, job.output.page)
