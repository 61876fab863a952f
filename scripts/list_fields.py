from hubsieve.cohorts.samples import list_fields
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    files = stored.source_files(job.input)
    text = list_fields(job.wildcards.cohort, files, job.params.settings["cohort"])
    print(text)
    store.write_text(text + "\n", job.output.text)
