import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from hubsieve.coexpression import chance, profiles, refinement
from hubsieve.coexpression.eigengenes import eigengenes
from hubsieve.example.simulation import HUBS, OTHERS, simulate_cohort
from hubsieve.stats.linear import unit_rows, z_scores
from support.modules import gene_names, labels_of, modules_of, planted_modules


@pytest.fixture(scope="module")
def study():
    values, _ = planted_modules([50, 30, 20])
    return values, modules_of(values)


def overlap(labels, truth, module):
    """Jaccard's index of a true module and the found one that holds most of it."""
    true = truth == module
    found = labels == np.bincount(labels[true]).argmax()
    return (true & found).sum() / (true | found).sum()


@pytest.mark.parametrize(
    ("genes", "samples", "sizes"),
    [
        (150, 24, [30, 20]),
        (150, 120, [30, 20, 12]),
        (150, 60, [150]),
        (500, 24, [200, 40]),
        (300, 120, [15] * 10),
        (2500, 60, [800, 100]),
    ],
)
def test_planted_modules_are_found_whole(genes, samples, sizes):
    values, truth = planted_modules(sizes, genes, samples)
    labels = labels_of(modules_of(values))
    assert labels.max() == len(sizes)
    # In 24 samples, some planted genes correlate no more than noise can, and are rightly left out.
    least = 0.8 if samples == 24 else 0.9
    assert min(overlap(labels, truth, module + 1) for module in range(len(sizes))) > least


def test_the_examples_hubs_and_its_unrelated_programme_are_whole_and_apart():
    cohort = simulate_cohort("A", 1)
    found = modules_of(
        cohort.log2.to_numpy(), cohort.samples["patient"].to_numpy(), genes=cohort.log2.index
    )
    module = found.genes.set_index("gene")["module"]
    (of_hubs,), (of_others,) = set(module[HUBS]), set(module[OTHERS[:45]])
    assert 0 != of_hubs != of_others != 0
    assert (module[OTHERS[45:]] > 0).mean() < 0.02


@pytest.mark.parametrize("patients", [12, 24, 90])
@pytest.mark.parametrize("kind", ["normal", "wild values", "noisy samples", "repeats", "batches"])
def test_independent_genes_give_no_module(kind, patients, said):
    rng = np.random.default_rng(patients)
    for genes in (40, 200, 700):
        values, design = rng.normal(size=(genes, patients)), {}
        if kind == "wild values":
            values = rng.standard_t(2, values.shape)
        elif kind == "noisy samples":
            values *= rng.lognormal(0, 0.7, patients)
        elif kind == "repeats":
            owner = np.repeat(np.arange(patients), 1 + np.arange(patients) % 4)
            values, design = (
                2 * values[:, owner] + rng.normal(size=(genes, len(owner))),
                {"patients": owner},
            )
        elif kind == "batches":
            batch = (np.arange(patients) % 3 == 0).astype(int)
            offsets, scales = rng.normal(0, 3, (genes, 2)), rng.lognormal(0, 1, (genes, 2))
            values, design = values * scales[:, batch] + offsets[:, batch], {"batches": batch}
        found = modules_of(values, **design)
        assert not found.genes["module"].any()
        assert found.modules.empty
        assert found.edges.empty
    assert "module" in said() or "chance" in said()


def test_a_batch_gives_no_module_where_the_class_mix_differs_by_batch():
    rng = np.random.default_rng(0)
    batch = np.repeat([0, 1], 40)
    case = rng.random(80) < np.where(batch, 0.8, 0.2)
    values = rng.normal(size=(300, 80))
    values[:30] += 3 * case
    values[30:90] += 3 * batch
    assert labels_of(modules_of(values))[30:90].all()
    assert labels_of(modules_of(values, batches=batch)).tolist() == [1] * 30 + [0] * 270


def test_a_module_that_rests_on_one_patient_is_unstable():
    values, truth = planted_modules([30], 60, 40)
    values[30:, 0] += 30
    patients, batches = np.arange(40), np.zeros(40)
    unit = profiles.unit_within_batches(values, batches)
    real, lone = refinement.stability(unit, 2 - truth, patients, batches, np.random.default_rng(0))
    assert real > 0.9
    assert lone < 0.15
    assert not labels_of(modules_of(values))[30:].any()


def test_the_tables_follow_their_definitions(study):
    values, found = study
    rows = pd.DataFrame(values, gene_names(values))
    scores = eigengenes(found.genes, values, rows.index)
    for module, own in found.genes.query("module > 0").groupby("module"):
        first = z_scores(np.linalg.svd(z_scores(rows.loc[own["gene"]].to_numpy()))[2][:1])[0]
        first *= np.sign(first @ rows.loc[own["gene"]].mean())
        assert scores.loc[module].to_numpy() == pytest.approx(first, abs=1e-4)
        membership = [stats.pearsonr(rows.loc[gene], first)[0] for gene in own["gene"]]
        assert own["membership"].tolist() == pytest.approx(membership, abs=1e-5)
        hubs = own.nlargest(min(10, len(own) // 4), "membership")["gene"].tolist()
        assert own.loc[own["hub"], "gene"].tolist() == hubs
        assert found.modules.set_index("module").at[module, "hubs"] == ";".join(hubs)
    correlation = rows.T.corr().stack().loc[pd.MultiIndex.from_frame(found.edges.iloc[:, :2])]
    assert found.edges["correlation"].tolist() == pytest.approx(correlation.tolist(), abs=1e-5)
    ends = found.edges[["gene1", "gene2"]].to_numpy()
    assert found.genes["degree"].tolist() == [(ends == gene).sum() for gene in found.genes["gene"]]
    between = scores.T.corr().to_numpy()[np.triu_indices(3, 1)]
    assert found.links["correlation"].to_numpy() == pytest.approx(between, abs=1e-4)


def test_a_sample_is_scored_alone_and_despite_missing_genes(study):
    values, found = study
    genes = gene_names(values)
    whole = eigengenes(found.genes, values, genes)
    assert eigengenes(found.genes, values[:, 7:8], genes)[0].tolist() == pytest.approx(
        whole[7].tolist()
    )
    some = eigengenes(found.genes, values[:80:2], genes[:80:2])
    assert np.polyfit(whole.loc[1], some.loc[1], 1)[0] == pytest.approx(1, abs=0.01)
    assert some.loc[3].isna().all()


def test_only_a_large_network_is_trimmed_and_only_of_its_least_specific_genes():
    rng = np.random.default_rng(0)
    labels = 1 + np.arange(4000) % 4
    for loose, left in ((1000, 1000), (3000, 1600)):
        pull = np.where(np.arange(4000) < loose, 2, 30)[:, None]
        spots = unit_rows(pull * np.eye(100)[labels] + rng.normal(size=(4000, 100)))
        trimmed = refinement.trim(spots, labels)
        assert (trimmed[:loose] == 0).sum() == (trimmed == 0).sum() == left
        assert refinement.trim(spots[:500], labels[:500]).all()


def test_threads_change_nothing():
    values, _ = planted_modules([90, 40, 20], 600, 30, correlation=0.5)
    one, three = modules_of(values), modules_of(values, threads=3)
    assert len(one.modules) > 1
    for name, table in vars(one).items():
        pd.testing.assert_frame_equal(table, vars(three)[name], check_exact=True)


def test_only_the_most_variable_genes_are_taken(study):
    values, _ = study
    expected = gene_names(values)[np.argsort(values.var(axis=1))[-70:]]
    assert set(modules_of(values, count=70).genes["gene"]) == set(expected)


def test_no_genes_by_genes_matrix_is_held():
    values, _ = planted_modules([100], 5000, 12)
    tracemalloc.start()
    modules_of(values)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * 5000**2 / 2


def test_too_few_patients_are_said_to_be_too_few(said):
    values, _ = planted_modules([50], samples=24)
    found = modules_of(values, patients=np.arange(24) // 4)
    assert found.modules.columns.tolist() == ["module", "n_genes", "hubs", "stability"]
    assert eigengenes(found.genes, values, gene_names(values)).shape == (0, 24)
    assert "8 patients" in said()


def test_the_critical_correlation_is_pearsons():
    cut = chance.critical_correlation(0.01, 23)
    assert stats.beta(11, 11, loc=-1, scale=2).sf(cut) == pytest.approx(0.01)


def test_the_tightest_group_that_a_hard_search_finds_in_noise_is_not_coherent():
    unit = unit_rows(np.random.default_rng(0).normal(size=(2000, 16)))
    for centre in unit[:50]:
        for _ in range(10):
            group = unit[np.argsort(unit @ centre)[-20:]]
            centre = group.mean(axis=0)
        assert chance.is_coherent(group, 20, 15)  # As it would be, had nobody searched.
        assert not chance.is_coherent(group, 2000, 15)


@settings(max_examples=25)
@given(st.integers(1, 60), st.integers(2, 40), st.integers(1, 4), st.integers(0, 99))
def test_any_small_study_gives_consistent_tables(genes, samples, batches, seed):
    rng = np.random.default_rng(seed)
    values = planted_modules([genes // 2], genes, samples, 0.8, seed)[0].round()
    values[rng.random(genes) < 0.1] = 0.1
    values[-1] = values[0]
    found = modules_of(values, rng.integers(0, samples, samples), rng.integers(0, batches, samples))
    inside = found.genes.query("module > 0")
    assert found.modules["module"].tolist() == list(range(1, len(found.modules) + 1))
    assert found.modules["n_genes"].tolist() == inside["module"].value_counts().tolist()
    assert inside["membership"].between(0, 1).all()
    assert found.genes["degree"].sum() == 2 * len(found.edges)
    assert np.isfinite(eigengenes(found.genes, values, gene_names(values)).to_numpy()).all()
