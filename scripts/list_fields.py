from hubsieve.cohorts.samples import source_tables
from hubsieve.cohorts.tissue import describe
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    cohort = job.wildcards.cohort
    tables = source_tables(stored.source_files(job.input), job.params.settings["cohort"]).values()
    text = (
        "\n".join(describe(cohort, table) for table in tables) or f"{cohort} has no sample table."
    )
    print(text)
    store.write_text(text + "\n", job.output.text)
