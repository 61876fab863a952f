from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from hubsieve.evidence.accuracy import pool_folds, score_predictions
from hubsieve.evidence.held_out import learn
from hubsieve.evidence.predictions import predict_all
from hubsieve.evidence.stability import gene_stability, method_stability
from hubsieve.evidence.validation import validate
from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.classifier import Classifier
from hubsieve.signatures.hssg_chain import gene_count, run_chain, select_modules
from hubsieve.signatures.panel import fit_logistic, fit_panel
from hubsieve.stats.significance import wilson_interval
from hubsieve.studies.batches import corrected, split_corrected
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import assign_folds, study_folds
from support.data import frame, planted, study_settings

SETTINGS = study_settings(network={"max_genes": 100}, panel={"max_genes": 8})
METHODS = ["hssg", "fisher", "limma", "kruskal"]


def run_fold(data, held):
    train, test = split_corrected(data, held)
    learned = learn(train, METHODS, SETTINGS, None, seed=1, threads=1)
    return learned, predict_all(train, test, learned, seed=1, threads=1)


def accuracies(values, samples):
    """Of each signature and each ranking's best size: held out, and in sample."""
    samples = samples.set_axis(frame(values).columns)
    data, folds = Dataset.of(frame(values), samples), study_folds(samples, 3, seed=1)
    parts = [
        run_fold(data, folds == n)[1].set_axis(samples.index[folds == n], axis=1) for n in (1, 2, 3)
    ]
    whole = corrected(data)
    own = predict_all(whole, whole, learn(whole, METHODS, SETTINGS, None, 1, 1), 1, 1)
    return [
        score_predictions(predictions, samples, data.classes, data.classes[0])
        .query("size in ('own', 'best')")
        .set_index("method")["balanced_accuracy"]
        for predictions in (pool_folds(parts), own.set_axis(samples.index, axis=1))
    ]


def test_noise_scores_at_chance_held_out_though_high_in_sample():
    samples = pd.DataFrame({"label": list("ab") * 60, "patient": range(120), "batch": "all"})
    runs = [
        accuracies(np.random.default_rng(s).normal(size=(2000, 120)), samples) for s in range(3)
    ]
    held_out, in_sample = (pd.concat(side, axis=1).mean(axis=1) for side in zip(*runs, strict=True))
    assert held_out.between(0.4, 0.6).all()
    assert in_sample["hssg_top"] > 0.85


def test_shuffled_labels_with_unbalanced_batches_and_paired_samples_score_at_chance():
    runs = []
    for seed in range(3):
        rng = np.random.default_rng(seed)
        patient, batch = np.arange(160) // 2, (np.arange(160) >= 120).astype(int)
        values = rng.normal(size=(1000, 80))[:, patient] + rng.normal(0, 0.3, (1000, 160))
        values += rng.normal(0, 2, (1000, 2))[:, batch]
        labels = rng.permutation(np.arange(80) < 32)[patient].astype(str)
        samples = pd.DataFrame({"label": labels, "patient": patient, "batch": batch.astype(str)})
        runs.append(accuracies(values, samples)[0])
    assert pd.concat(runs, axis=1).mean(axis=1).between(0.39, 0.61).all()


def test_a_test_folds_labels_and_values_change_nothing_learned():
    data = replace(planted(effect=1), batches=np.repeat(["x", "y"], [20, 40]))
    held = np.arange(60) % 3 == 0
    learned, predictions = run_fold(data, held)
    relabelled = run_fold(replace(data, codes=np.where(held, 1 - data.codes, data.codes)), held)
    pd.testing.assert_frame_equal(predictions, relabelled[1])
    for other, _ in (relabelled, run_fold(replace(data, values=data.values + 5 * held), held)):
        assert other.signatures == learned.signatures
        assert (other.panel.slopes == learned.panel.slopes).all()
        assert all(other.rankings[m].equals(learned.rankings[m]) for m in METHODS)


@given(st.integers(0, 10**6), st.integers(2, 5))
def test_folds_keep_patients_whole_and_classes_even(seed, count):
    rng = np.random.default_rng(seed)
    patients = rng.integers(40, size=70)
    folds = assign_folds(patients, patients % 3, count, rng)
    assert pd.Series(folds).groupby(patients).nunique().max() == 1
    spread = pd.DataFrame({"p": patients, "fold": folds}).drop_duplicates()
    by_class = pd.crosstab(spread["p"] % 3, spread["fold"])
    assert (by_class.max(axis=1) - by_class.min(axis=1)).max() <= 1


def test_gene_count_is_the_smallest_best_size_within_its_bounds():
    data = planted(effect=0.8, markers=60)
    ranking, right = rank_genes("hssg", data, 1), {}
    for size in (2, 3, 5, 7, 10, 15, 20, 30):
        clusters = KMeans(2, n_init=50, random_state=0).fit_predict(
            data.rows(ranking["gene"][:size]).T
        )
        right[size] = max((clusters == data.codes).sum(), (clusters != data.codes).sum())
    assert gene_count(data, ranking, {"min_genes": 2, "max_genes": 30}, 1) == max(
        right, key=right.get
    )
    assert gene_count(data, ranking, {"min_genes": 45, "max_genes": 3000}, 1) == 45


def test_a_module_is_kept_only_if_it_improves_the_clustering():
    data = planted(effect=1.2, markers=40)
    data.values[100:110] += 9 * (np.arange(60) < 30)
    rows = [0, *range(100, 110), *range(1, 40)]
    genes = pd.DataFrame(
        {"gene": data.genes[rows], "module": [1] + [2] * 10 + [3] * 39, "score": 1}
    )
    assert select_modules(data, genes, 1)["kept"].tolist() == [True, False, True]


def test_an_empty_network_gives_empty_signatures():
    data = planted()
    chain = run_chain(
        data, rank_genes("hssg", data, 1), {**SETTINGS["network"], "threshold": 0}, 1, 1
    )
    assert chain.signatures["hssg_hubs"] == chain.signatures["hssg_modules"] == []
    assert chain.network.summary()["edges"] == 0


@pytest.mark.parametrize("classes", [2, 3])
def test_stored_classifier_gives_scikit_learns_probabilities(classes):
    data = planted(classes=classes, samples=61, effect=1)
    stored = Classifier.from_table(fit_logistic(data, list(data.genes[:6])).to_table())
    peer = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced", tol=1e-9))
    expected = peer.fit(data.values[:6].T, data.codes).predict_proba(data.values[:6].T)
    np.testing.assert_allclose(stored.probabilities(data.values[:6]).T, expected, atol=2e-3)


def test_panel_passes_over_copies_of_a_chosen_gene():
    data = planted(markers=3, samples=200)
    data.values[10:30] = data.values[0] + np.random.default_rng(0).normal(0, 0.05, (20, 200))
    genes = fit_panel(data, {"genes": 3, "candidates": 50}, 1).genes
    assert {"G0001", "G0002"} < set(genes)


def test_validation_crosses_platforms_and_class_mixes_without_reading_labels(said):
    train, new = planted(), planted(seed=1, samples=200)
    new = new.subset((new.codes == 1) | (np.arange(200) < 20))
    expression = frame(3 * new.values + np.random.default_rng(2).normal(0, 9, (200, 1))).drop(
        "G0000"
    )
    samples = pd.DataFrame({"sample": expression.columns, "cohort": "N"}, expression.columns)
    samples = samples.assign(patient=samples["sample"], label=np.array(new.classes)[new.codes])
    signatures = {"panel": list(train.genes[:8]), "hssg_top": list(train.genes[:20])}
    scores, predictions = validate(train, signatures, expression, samples, "class1", 1)
    assert all(
        row["accuracy"] > 0.97 and row["auc"] > 0.99 and row["n_missing"] == 1 for row in scores
    )
    blind = validate(train, signatures, expression, samples.assign(label=""), "class1", 1)[1]
    assert all(
        a["predicted"].equals(b["predicted"]) for a, b in zip(predictions, blind, strict=True)
    )
    one_class = samples.query("label == 'class1'")
    assert validate(train, signatures, expression, one_class, "class1", 1) == ([], [])
    assert "all its samples are class1" in said()


def test_wilson_interval_matches_scipy():
    from scipy.stats import binomtest

    assert wilson_interval(47 / 50, 50) == pytest.approx(
        binomtest(47, 50).proportion_ci(method="wilson")
    )


def test_stability_counts_by_hand():
    folds = [pd.DataFrame({"method": "m", "gene": list(genes)}) for genes in ("ab", "ac", "ab")]
    assert method_stability(folds)["jaccard"][0] == pytest.approx((1 / 3 + 1 + 1 / 3) / 3)
    assert gene_stability(folds)["folds"].tolist() == [3, 2, 1]
