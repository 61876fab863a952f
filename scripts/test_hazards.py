from hubsieve.files import store
from hubsieve.messages import describe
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
    adjusted = ", ".join(data.design.covariates) or "nothing else"
    describe(
        "Genes",
        "Each gene had a Cox model (Cox 1972) with Efron's ties, stratified by batch and "
        f"adjusted for {adjusted}. False discovery rates follow Benjamini and Hochberg (1995),"
        " on the larger of Wald's p and that with the gene's extremes clipped. Proportional "
        "hazards were checked as by Grambsch and Therneau (1994).",
    )
    store.write_tsv(tests, job.output.genes)
