from pathlib import Path

from hubsieve.report.figures.gallery import drawings
from hubsieve.report.figures.saving import save_all
from hubsieve.report.results import Results
from hubsieve.workflow.job import running

with running(globals()) as job:
    folder = Path(job.output.folder)
    results = Results(folder.parent, job.input, job.params.subject)
    save_all(drawings(results), folder)
