from hubsieve.evidence.gsea import run_gsea
from hubsieve.files import store
from hubsieve.workflow.job import running

with running(globals()) as job:
    statistic = store.read_tsv(job.input.differential).set_index("gene")["t"]
    sets, settings = store.read_frame(job.input.collection), job.params.study["gsea"]
    table, running = run_gsea(statistic, sets, settings, job.params.seed, job.threads)
    store.write_tsv(table, job.output.table)
    store.write_tsv(running, job.output.running)
