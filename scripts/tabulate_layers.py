import numpy as np
import pandas as pd

from hubsieve.clustering.consensus import consensus_matrices, in_tree_order
from hubsieve.files import store
from hubsieve.messages import describe
from hubsieve.multiomics.comparison import MIN_FEATURES, matrices_of
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import generator
from hubsieve.workflow import stored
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
    layers = stored.layers(job.input)
    selected = [store.read_genes(path) for path in job.input.selected]
    matrices, k = (
        matrices_of([corrected(layer) for layer in layers], selected),
        len(layers[0].classes),
    )
    consensus = pd.DataFrame()
    if sum(map(len, matrices)) >= MIN_FEATURES:
        found = consensus_matrices(
            np.vstack(matrices), [k], generator(job.params.seed, "consensus")
        )
        consensus = in_tree_order(found[k], layers[0].design.samples)
    store.write_frame(consensus, job.output.consensus)
