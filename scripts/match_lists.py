import pandas as pd

from hubsieve.files import store
from hubsieve.signatures.own_lists import match_lists
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    genes, lists = pd.Index(store.read_genes(job.input.genes)), job.params.study.settings.signatures
    store.write_tsv(match_lists(lists, genes, stored.symbols(job.input)), job.output.lists)
