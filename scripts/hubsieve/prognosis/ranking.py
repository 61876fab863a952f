"""Genes ranked by their Cox test, and the signatures that only a study of survival has."""

import numpy as np

from hubsieve.messages import describe
from hubsieve.prognosis.genes import gene_tests
from hubsieve.prognosis.learning import main_models
from hubsieve.prognosis.training import Training
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    """-log10 p, for the expressed genes."""
    tested = data.only(data.expressed)
    p = gene_tests(tested.values, tested.genes, data.design, threads).set_index("gene")["robust_p"]
    return -np.log10(p.clip(lower=1e-300)).reindex(data.genes).to_numpy()


def learn_panel(material: Material, variant: str) -> Lesson:
    data = material.data
    training = Training(data.values, data.genes, data.design, data.expressed)
    describe(
        "Prediction",
        "The gene model is a ridge Cox regression on the leading principal components of the "
        "clipped, standardised genes, with its penalty from the marginal likelihood. The "
        "panel is the at most 20 genes that best reproduce its risk. The Lasso and the "
        "elastic net (Simon et al. 2011) chose their penalties in inner folds.",
    )
    return Lesson({"panel": main_models(training)["panel"].genes})
