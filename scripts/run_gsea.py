from hubsieve.evidence.gsea import gsea_tables
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    set_tests = store.read_frame(job.input.set_tests)
    tables = gsea_tables(
        store.read_tsv(job.input.genes),
        store.read_frame(job.input.collection),
        set_tests[set_tests["collection"] == job.wildcards.collection],
        job.params.study.settings,
        job.params.seed,
        job.threads,
    )
    stored.write_tables(tables, job.output)
