import numpy as np
import pandas as pd

from hubsieve.files import store
from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.hssg_chain import run_chain
from hubsieve.studies.batches import split_corrected
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, samples = stored.dataset(job.input)
    folds, seed, chosen = stored.folds(job.input, samples), job.params.seed, []
    for fold in np.unique(folds):
        train, _ = split_corrected(data, folds == fold)
        ranking, settings = rank_genes("hssg", train, seed), job.params.study["mirna_network"]
        chain = run_chain(train, ranking, settings, seed, job.threads)
        chosen += [(fold, gene) for gene in chain.signatures["hssg_modules"]]
    store.write_tsv(pd.DataFrame(chosen, columns=["fold", "gene"]), job.output.genes)
