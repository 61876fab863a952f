import pandas as pd

from hubsieve.files import store
from hubsieve.multiomics.comparison import compare_features
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    layers = stored.layers(job.input)
    design = layers[0].design
    mirnas = store.read_tsv(job.input.fold_mirnas)
    by_fold = {
        fold: [
            store.read_tsv(path).query("method == 'hssg_modules'")["gene"].tolist(),
            mirnas.loc[mirnas["fold"] == fold, "gene"].tolist(),
        ]
        for fold, path in enumerate(job.input.fold_genes, start=1)
    }
    selected = [store.read_genes(path) for path in job.input.selected]
    method, folds = job.wildcards.method, stored.folds(job.input.folds, design.samples)
    table, clusters = compare_features(method, layers, selected, folds, by_fold, job.params.seed)
    store.write_tsv(table, job.output.accuracy)
    named = pd.DataFrame(
        {"sample": design.samples, "label": design.classes.labels, "method": method}
    )
    parts = (named.assign(features=name, cluster=found) for name, found in clusters.items())
    store.write_tsv(store.stack(parts, named.columns), job.output.clusters)
