from hubsieve.files import store
from hubsieve.messages import describe
from hubsieve.rankings.ranking import rank_genes
from hubsieve.rankings.registry import RANKINGS
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data = stored.dataset(job.input)
    ranking = rank_genes(job.wildcards.method, data, job.params.seed, job.threads)
    if len(ranking):
        describe("Ranking", RANKINGS[job.wildcards.method].account)
    store.write_tsv(ranking, job.output.ranking)
