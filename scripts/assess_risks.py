from pathlib import Path

import pandas as pd

from hubsieve.evidence.independent import independent_samples
from hubsieve.evidence.risk_validation import validate_risks
from hubsieve.evidence.stability import gene_stability, method_stability
from hubsieve.files import store
from hubsieve.messages import describe
from hubsieve.models.file import parse_model
from hubsieve.prognosis.predictions import IN_SAMPLE, predict_all
from hubsieve.prognosis.tables import evidence_tables
from hubsieve.studies.covariates import Covariate
from hubsieve.workflow import stored
from hubsieve.workflow.job import running

with running(globals()) as job:
    data, settings = stored.dataset(job.input), job.params.study.settings
    portable = parse_model(Path(job.input.model).read_bytes(), job.input.model).portable
    models, study = portable.model.risks, store.read_samples(job.input.study_samples)
    fitted = predict_all(models, data.values, data.genes, data.design).assign(protocol=IN_SAMPLE)
    own = pd.concat([*map(store.read_frame, job.input.predictions), fitted])
    parts = [own.assign(cohort="+".join(settings.cohorts))]
    covariates = [Covariate(**c) for c in store.read_json(job.input.preparation)["covariates"]]
    cohorts = job.input.new_expression, job.input.new_samples, job.input.new_follow_up
    for matrix, table, outcomes in zip(*cohorts, strict=True):
        expression, listed = store.read_frame(matrix), store.read_samples(table)
        samples = independent_samples(expression, listed, study, data.frame(), settings)
        follow_up = store.read_tsv(outcomes)
        parts.append(
            validate_risks(portable, covariates, expression, samples, follow_up, settings.survival)
        )
    predictions = store.stack(parts)
    random_sets = pd.concat(map(store.read_frame, job.input.random_sets))
    tables = evidence_tables(predictions, random_sets, models, data.design, settings.outcome)
    chosen = pd.concat(map(store.read_tsv, job.input.chosen)).groupby(["repeat", "fold"])
    folds = [fold[["method", "gene"]] for _, fold in chosen]
    tables |= {"stability": method_stability(folds), "gene_stability": gene_stability(folds)}
    describe(
        "Prediction",
        "Every model, with its signature and penalty, was learned again in each of "
        f"{len(folds)} folds from {len(job.input.predictions)} random splits, and judged on "
        "the held-out patients by Harrell's and Uno's C (Uno et al. 2011), time-dependent ROC"
        " curves and the Brier score. Risk groups were cut at the training median. Signatures"
        " were set among random gene sets of their size (Venet et al. 2011). On another "
        "platform, each sample's ranks were mapped to the training values.",
    )
    stored.write_tables(tables | {"predictions": predictions}, job.output)
