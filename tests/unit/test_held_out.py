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

from hubsieve.evidence.baselines import balanced_weights
from hubsieve.evidence.comparison import compare
from hubsieve.evidence.held_out import evaluate_fold
from hubsieve.evidence.stability import gene_stability, method_stability
from hubsieve.multiomics.comparison import compare_features
from hubsieve.rankings.ranking import rank_genes
from hubsieve.settings.steps import NetworkSettings, PanelSettings
from hubsieve.signatures.classifier import Classifier
from hubsieve.signatures.hssg_chain import gene_count, run_chain, select_modules
from hubsieve.signatures.learning import learn_all
from hubsieve.signatures.logistic import fit_logistic
from hubsieve.signatures.panel import fit_panel
from hubsieve.stats.significance import wilson_interval
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Classes, Design
from hubsieve.studies.folds import assign_folds, study_folds
from support.data import dataset, frame, planted, recipe, with_design

METHODS = ["hssg", "fisher", "limma", "kruskal"]
RECIPE = recipe(METHODS, network={"max_genes": 100}, panel={"max_genes": 8})


def compared(values, samples):
    data = Dataset.of(frame(values), samples)
    folds = study_folds(data.design, 3, seed=1)
    parts = [evaluate_fold(data, folds == n, RECIPE, None, 1).predictions for n in (1, 2, 3)]
    learned = learn_all(corrected(data), RECIPE, None, 1)
    return compare(data, learned, parts, data.classes[0], RECIPE, 1)


def accuracies(values, samples):
    """Of each signature and each ranking's best size: held out, and in sample."""
    table = compared(values, samples)["accuracy"].query("size in ('own', 'best')")
    by_protocol = table.set_index(["protocol", "method"])["balanced_accuracy"]
    return by_protocol["held_out"], by_protocol["in_sample"]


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


def test_a_batch_that_goes_with_the_class_earns_no_accuracy():
    rng, batch = np.random.default_rng(0), np.arange(200) // 100
    labels = np.where((np.arange(200) % 100 < 86) == (batch == 0), "a", "b")
    samples = pd.DataFrame({"label": labels, "batch": batch})
    tables = compared(rng.normal(size=(2000, 200)) + rng.normal(size=(2000, 2))[:, batch], samples)
    held_out = tables["accuracy"].query("protocol == 'held_out' and size in ('own', 'best')")
    assert held_out["accuracy"].max() > 0.7
    assert held_out["balanced_accuracy"].between(0.38, 0.62).all()
    assert tables["half_split"]["second_half"].mean() < 0.58
    assert tables["hierarchical"]["p"].min() > 0.01
    assert tables["baselines"].iloc[0].tolist() == pytest.approx([0.5, 0.86, 0.5, True])


def test_balanced_weights_by_hand():
    table = {"batch": list("xxxxyyz"), "label": list("aaababa"), "patient": list("1123456")}
    weights = balanced_weights(Design.from_table(pd.DataFrame(table)))
    np.testing.assert_allclose(weights, np.array([3, 3, 6, 12, 8, 8, 0]) / 40)


def test_nine_classes_of_five_samples_are_compared():
    data = planted(classes=9, samples=45, markers=90, effect=4)
    tables = compared(data.values, pd.DataFrame({"label": data.codes}))
    assert tables["hierarchical"].set_index("method").at["hssg", "p"] < 0.05


def test_a_test_folds_labels_and_values_change_nothing_learned():
    data = with_design(planted(effect=1), batches=np.repeat(["x", "y"], [20, 40]))
    held = np.arange(60) % 3 == 0
    swapped = Classes(data.classes, np.where(held, 1 - data.codes, data.codes))
    first, relabelled, moved = (
        evaluate_fold(other, held, RECIPE, None, 1)
        for other in (
            data,
            with_design(data, outcome=swapped),
            replace(data, values=data.values + 5 * held),
        )
    )
    pd.testing.assert_frame_equal(first.predictions, relabelled.predictions)
    pd.testing.assert_frame_equal(first.scores, relabelled.scores)
    pd.testing.assert_frame_equal(first.genes, moved.genes)


def test_held_out_clusters_of_noise_are_named_without_their_labels():
    found = []
    for seed in range(6):
        rng = np.random.default_rng(seed)
        layers = [dataset(rng.normal(size=(60, 48)), np.arange(48) % 4) for _ in range(2)]
        features, folds = [list(layers[0].genes)] * 2, np.arange(48) % 3
        by_fold = dict.fromkeys(range(3), features)
        table = compare_features("lracluster", layers, features, folds, by_fold, 1)[0]
        found.append(table["held_out_accuracy"].max())
    assert 0.17 < np.mean(found) < 0.33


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
    assert gene_count(data, ranking, NetworkSettings(min_genes=2, max_genes=30), 1) == max(
        right, key=right.get
    )
    assert gene_count(data, ranking, NetworkSettings(min_genes=45), 1) == 45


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
    chain = run_chain(data, rank_genes("hssg", data, 1), NetworkSettings(threshold=0), 1, 1)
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
    genes = fit_panel(data, PanelSettings(genes=3, candidates=50), 1).genes
    assert {"G0001", "G0002"} < set(genes)


def test_wilson_interval_matches_scipy():
    from scipy.stats import binomtest

    assert wilson_interval(47 / 50, 50) == pytest.approx(
        binomtest(47, 50).proportion_ci(method="wilson")
    )


def test_stability_counts_by_hand():
    folds = [pd.DataFrame({"method": "m", "gene": list(genes)}) for genes in ("ab", "ac", "ab")]
    assert method_stability(folds)["jaccard"][0] == pytest.approx((1 / 3 + 1 + 1 / 3) / 3)
    assert gene_stability(folds)["folds"].tolist() == [3, 2, 1]


def test_the_panel_grows_with_many_classes():
    data = planted(classes=24, genes=300, samples=240, markers=240, effect=5)
    held = np.arange(240) >= 168
    size = PanelSettings().cap(24)
    panel = fit_panel(data.subset(~held), PanelSettings(genes=size), 1)
    assert np.mean(panel.predict(data.rows(panel.genes)[:, held]) == data.codes[held]) > 0.9
