from hubsieve.evidence.held_out import evaluate_fold
from hubsieve.workflow import stored
from hubsieve.workflow.job import running
from hubsieve.workflow.stored_proteins import protein_chain

with running(globals()) as job:
    data, recipe = stored.dataset(job.input), stored.recipe(job)
    held = stored.folds(job.input.folds, data.design.samples) == int(job.wildcards.fold)
    fold = evaluate_fold(data, held, recipe, protein_chain(job, recipe.settings.ppi), job.threads)
    stored.write_tables(vars(fold), job.output)
