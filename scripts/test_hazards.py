from hubsieve.files import store
from hubsieve.prognosis.genes import gene_tests, with_hazard_checks
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

LEADING_GENES = 100

with running(globals()) as job:
    data = stored.dataset(job.input)
    data = data.only(data.expressed)
    tests = gene_tests(data.values, data.genes, data.design, job.threads)
    signatures = stored.by_name(job.input.signatures, store.read_genes)
    shown = [gene for name in job.params.short for gene in signatures[name]]
    shown += tests["gene"].head(LEADING_GENES).tolist()
    tests = with_hazard_checks(tests, shown, data.values, data.genes, data.design)
    store.write_tsv(tests, job.output.genes)
