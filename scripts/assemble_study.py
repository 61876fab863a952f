import pandas as pd

from hubsieve.files import store
from hubsieve.studies.account import describe_samples, describe_values
from hubsieve.studies.assembly import assemble
from hubsieve.studies.overview import gene_levels, principal_components
from hubsieve.studies.question import pose
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    question = pose(
        stored.by_cohort(job, "samples", store.read_samples),
        job.params.study.settings,
        stored.by_cohort(job, "follow_up", store.read_tsv),
        job.params.in_series,
    )
    study = assemble(
        question,
        stored.by_cohort(job, "expression", store.read_frame),
        stored.by_cohort(job, "counts", store.read_frame),
        store.read_samples(job.input.labels)["label"] if job.input.labels else None,
    )
    data = study.uncorrected
    describe_samples(question, data)
    describe_values(data, study.checks["library_size"].notna().any(), study.scaling.applied)
    stored.write_dataset(data, study.corrected, job.output)
    counts = pd.DataFrame()
    if data.counts is not None:
        counts = pd.DataFrame(data.counts, data.genes, data.design.samples)
    store.write_matrix(counts, job.output.counts)
    covariates = [vars(covariate) for covariate in question.covariates]
    preparation = {"scaling": study.scaling.to_dict(), "covariates": covariates}
    store.write_json(preparation, job.output.preparation)
    store.write_frame(gene_levels(study.corrected), job.output.levels)
    store.write_tsv(study.samples, job.output.samples)
    store.write_tsv(study.left_out, job.output.left_out)
    store.write_tsv(study.checks, job.output.checks)
    store.write_tsv(principal_components(study), job.output.pca)
