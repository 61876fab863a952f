"""A simulated study of survival, and its whole evidence."""

import numpy as np
import pandas as pd

from hubsieve.prognosis.learning import fit_models
from hubsieve.prognosis.predictions import HELD_OUT, IN_SAMPLE, predict_all
from hubsieve.prognosis.random_sets import random_set_scores
from hubsieve.prognosis.tables import evidence_tables
from hubsieve.prognosis.training import Training
from hubsieve.stats.follow_up import FollowUp
from hubsieve.studies.design import Design

GENES = pd.Index([f"G{number}" for number in range(300)])


def cohort(seed=0, count=200, effect=0.9, batch_effect=0.0):
    """The first 15 genes follow a programme that raises the hazard; the next 100, another."""
    rng = np.random.default_rng(seed)
    programme, batch = rng.normal(size=count), rng.integers(0, 2, count)
    values = rng.normal(8, 1, (len(GENES), count))
    values[:15] += 1.5 * programme
    values[15:115] += rng.normal(size=count) + batch_effect * batch
    clinical = pd.DataFrame({"age": rng.normal(60, 10, count), "stage=II": rng.random(count) < 0.4})
    clinical = clinical.astype(float)
    risk = effect * programme + batch_effect * batch
    risk += 0.03 * (clinical["age"].to_numpy() - 60) + 0.6 * clinical["stage=II"].to_numpy()
    death, lost = rng.exponential(6 * np.exp(-risk)), rng.uniform(0, 14, count)
    follow_up = FollowUp(np.minimum(death, lost).round(2), (death < lost).astype(int))
    patients = np.array([f"P{number}" for number in range(count)])
    return values, Design(follow_up, patients, batch.astype(str), clinical)


def study(values, design, signatures, validate=lambda models: []):
    """The models of all patients, and the tables from two repeats of three folds."""
    rng, predictions, scores = np.random.default_rng(0), [], []
    for repeat in (1, 2):
        folds = rng.permutation(values.shape[1]) % 3
        for fold in range(3):
            held = folds == fold
            training = Training(values[:, ~held], GENES, design.subset(~held))
            models = fit_models(training, signatures, rng)
            found = predict_all(models, values[:, held], GENES, design.subset(held))
            predictions.append(
                found.assign(protocol=HELD_OUT, cohort="A", repeat=repeat, fold=fold)
            )
            lists = {name: models[name] for name in ("panel", *signatures)}
            scores.append(
                random_set_scores(training, lists, values[:, held], design.subset(held), 1, 19)
            )
    models = fit_models(Training(values, GENES, design), signatures, rng)
    fitted = predict_all(models, values, GENES, design).assign(protocol=IN_SAMPLE, cohort="A")
    every = pd.concat([*predictions, fitted, *validate(models)])
    return models, evidence_tables(every, pd.concat(scores), models, design, "OS")
