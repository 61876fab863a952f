from hubsieve.evidence.lists import list_values, random_lists, standing
from hubsieve.studies.batches import corrected
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, lists = stored.dataset(job.input), stored.own_lists(job.input)
    folds = stored.folds(job.input.folds, data.design.samples)
    draws = random_lists(data, lists, folds, job.params.seed)
    tables = {"levels": list_values(corrected(data), lists), "draws": draws}
    stored.write_tables(tables | {"standing": standing(draws)}, job.output)
