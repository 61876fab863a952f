import numpy as np
import pandas as pd

from hubsieve.files import store
from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.hssg_chain import run_chain
from hubsieve.studies.batches import corrected
from hubsieve.studies.folds import split
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, settings = stored.dataset(job.input), job.params.study.settings.mirna_network
    folds, seed, chosen = stored.folds(job.input.folds, data.design.samples), job.params.seed, []
    for fold in np.unique(folds):
        train = corrected(split(data, folds == fold)[0])
        chain = run_chain(train, rank_genes("hssg", train, seed), settings, seed, job.threads)
        chosen += [(fold, gene) for gene in chain.signatures["hssg_modules"]]
    store.write_tsv(pd.DataFrame(chosen, columns=["fold", "gene"]), job.output.chosen)
