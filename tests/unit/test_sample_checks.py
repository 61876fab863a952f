"""Normalisation, outliers, unnamed repeats, and gradients."""

import numpy as np
import pytest

from hubsieve.evidence.differential import GeneTests
from hubsieve.messages import InputError
from hubsieve.settings.steps import DiscoverySettings
from hubsieve.studies.discovery import discover, is_continuum
from support.data import frame
from support.studies import cohort, study

LABELS = np.repeat(["a", "b"], 15)


def arrays(seed=0, samples=30):
    rng = np.random.default_rng(seed)
    return rng.uniform(5, 12, (1000, 1)) + rng.normal(0, 0.5, (1000, samples))


def test_a_shift_of_one_class_gives_no_gene_a_fold_change():
    values = arrays() + 1.5 * (LABELS == "b")
    values[:50] += 2 * (LABELS == "b")
    found = study(cohort("A", LABELS, values))
    table = GeneTests(found.corrected).of_class("b")
    assert table["log2_fold_change"][:50].mean() == pytest.approx(2, abs=0.1)
    assert (table["fdr"][50:] < 0.05).sum() < 8
    assert np.ptp(found.checks.groupby("label")["shift"].mean()) == pytest.approx(1.5, abs=0.05)


def test_normalised_values_are_left_exactly_as_they_are():
    values = arrays()
    values[:150] += 2 * (LABELS == "b")
    assert (study(cohort("A", LABELS, values)).corrected.values == values).all()


def test_a_short_list_that_mostly_rises_leaves_its_other_genes_unchanged():
    values = arrays()[:200]
    values[:110] += np.outer(np.linspace(0.8, 2.5, 110), LABELS == "b")
    table = GeneTests(study(cohort("A", LABELS, values)).corrected).of_class("b")
    assert table["log2_fold_change"][110:].mean() == pytest.approx(0, abs=0.1)


def test_depth_that_differs_by_class_gives_no_gene_and_rare_genes_are_not_tested():
    rng = np.random.default_rng(0)
    means = 2 ** rng.uniform(-5, 9, (3000, 1)) * np.where(LABELS == "a", 1, 10)
    found = study(
        cohort("A", LABELS, rng.poisson(means * rng.gamma(8, 1 / 8, means.shape))), counts=True
    )
    table = GeneTests(found.corrected).of_class("b")
    assert 1200 < len(table) < 2000
    assert (table["fdr"] < 0.05).sum() < 15
    assert found.checks["library_size"].max() > 8 * found.checks["library_size"].min()


def test_counts_of_a_dozen_genes_are_refused_with_the_mend():
    with pytest.raises(InputError, match=r"only 12 expressed genes.*scale: linear"):
        study(cohort("A", LABELS, (2 ** arrays()[:12]).round()), counts=True)


def test_an_outlier_is_named(said):
    values = arrays()
    values[:, 3] += np.random.default_rng(1).normal(0, 1.5, 1000)
    assert study(cohort("A", LABELS, values)).checks.query("outlier").index.tolist() == ["AS0003"]
    assert "far from the others of their class (1): AS0003" in said()


@pytest.mark.parametrize("copies", [2, 3, 5])
@pytest.mark.parametrize("noise", [0, 0.25])
def test_unnamed_repeats_become_one_patient_and_are_named(copies, noise, said):
    values = arrays().repeat(copies, axis=1)
    values += np.random.default_rng(1).normal(0, noise, values.shape)
    samples = study(cohort("A", LABELS.repeat(copies), values)).samples
    assert samples["patient"].tolist() == samples.index[::copies].repeat(copies).tolist()
    assert "AS0000 = AS0001" in said()


def test_a_small_subgroup_is_no_repeat():
    values = arrays()
    values[:150, :4] += 4
    assert study(cohort("A", LABELS, values)).samples["patient"].is_unique


def discovered(positions, units=None):
    rng = np.random.default_rng(0)
    values = arrays(samples=len(positions)) + np.outer(rng.normal(size=1000), positions)
    units = np.arange(len(positions)) if units is None else units
    return discover(frame(values), units, DiscoverySettings(), 1, 1)


def test_an_even_gradient_is_a_continuum_and_a_gap_makes_classes():
    even = discovered(np.linspace(0, 3, 90))
    assert even.labels.empty
    assert is_continuum(even.evidence)
    apart = discovered(np.r_[np.linspace(0, 0.5, 50), np.linspace(2, 2.5, 40)])
    assert apart.labels.tolist() == ["cluster_1"] * 50 + ["cluster_2"] * 40
    assert not is_continuum(apart.evidence)
