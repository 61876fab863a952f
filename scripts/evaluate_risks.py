from hubsieve.evidence.risk_folds import evaluate_folds
from hubsieve.studies.folds import study_folds
from hubsieve.workflow import stored
from hubsieve.workflow.job import running
from hubsieve.workflow.stored_proteins import protein_chain

with running(globals()) as job:
    data, recipe, repeat = stored.dataset(job.input), stored.recipe(job), int(job.wildcards.repeat)
    folds = study_folds(data.design, job.params.folds, recipe.seed, repeat)
    proteins = protein_chain(job, recipe.settings.ppi)
    tables = evaluate_folds(data, folds, recipe, proteins, job.threads)
    stored.write_tables({n: table.assign(repeat=repeat) for n, table in tables.items()}, job.output)
