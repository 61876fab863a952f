from hubsieve.files import store
from hubsieve.messages import describe
from hubsieve.workflow.job import running

with running(globals()) as job:
    for name in ("accuracy", "clusters"):
        tables = [store.read_tsv(path) for path in job.input[name]]
        store.write_tsv(store.stack(tables, tables[0].columns), job.output[name])
    describe(
        "Multi-omics",
        "RNA and miRNA were clustered together by hubsieve's implementations of COCA, "
        "LRAcluster, consensus clustering, iClusterBayes and IntNMF. A held-out cluster was "
        "named after the nearest class of the training part.",
    )
