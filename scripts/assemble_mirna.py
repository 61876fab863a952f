from hubsieve.files import store
from hubsieve.studies.assembly import assemble_layer
from hubsieve.studies.batches import corrected
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    matrices = stored.by_cohort(job, "expression", store.read_frame)
    samples, design = store.read_samples(job.input.samples), stored.design(job.input.design)
    sequencers = stored.by_cohort(job, "sequencers", store.read_samples)
    samples, left_out, data = assemble_layer(matrices, samples, design, sequencers)
    stored.write_dataset(data, corrected(data), job.output)
    store.write_tsv(samples, job.output.samples)
    store.write_tsv(left_out, job.output.left_out)
