from hubsieve.evidence.set_scores import score_sets
from hubsieve.files import store
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    collections = stored.by_name(job.input.collections, store.read_frame)
    tests = score_sets(stored.dataset(job.input), collections, job.threads)
    store.write_frame(tests, job.output.tests)
