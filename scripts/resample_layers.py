import numpy as np
import pandas as pd

from hubsieve.clustering.consensus import consensus_matrices, in_tree_order
from hubsieve.files import store
from hubsieve.multiomics.comparison import MIN_FEATURES, matrices_of
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import generator
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    layers = [corrected(layer) for layer in stored.layers(job.input)]
    matrices = matrices_of(layers, [store.read_genes(path) for path in job.input.selected])
    consensus, k = pd.DataFrame(), len(layers[0].classes)
    if sum(map(len, matrices)) >= MIN_FEATURES:
        rng = generator(job.params.seed, "consensus")
        found = consensus_matrices(np.vstack(matrices), [k], rng)[k]
        consensus = in_tree_order(found, layers[0].design.samples)
    store.write_frame(consensus, job.output.consensus)
