from hubsieve.files import store
from hubsieve.references.interactions import read_interactions
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    files, symbols = stored.source_files(job.input), stored.symbols(job.input)
    table = read_interactions(files["file"], files.get("info"), job.params.min_score, symbols)
    store.write_frame(table, job.output.table)
