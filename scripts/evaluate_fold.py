from hubsieve.evidence.held_out import chosen_genes, learn
from hubsieve.evidence.predictions import predict_all
from hubsieve.files import store
from hubsieve.studies.batches import split_corrected
from hubsieve.workflow import stored
from hubsieve.workflow.job import running
from hubsieve.workflow.stored_proteins import protein_chain

with running(globals()) as job:
    data, samples = stored.dataset(job.input)
    held = stored.folds(job.input, samples) == int(job.wildcards.fold)
    train, test = split_corrected(data, held)
    del data
    proteins = protein_chain(job, train.genes) if job.input.interactions else None
    seed = job.params.seed
    learned = learn(train, job.params.methods, job.params.study, proteins, seed, job.threads)
    predictions = predict_all(train, test, learned, seed, job.threads)
    store.write_frame(predictions.set_axis(samples.index[held], axis=1), job.output.predictions)
    store.write_tsv(chosen_genes(learned), job.output.genes)
