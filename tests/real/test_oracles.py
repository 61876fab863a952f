"""Against the HSSG authors' output, cytoHubba's exports and the services' original files."""

import numpy as np
import pandas as pd
import pytest

from hubsieve import api
from hubsieve.cohorts.annotation import read_annotation
from hubsieve.cohorts.cohort import read_cohort
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.files.tables import read_table
from hubsieve.networks.centralities import SCORES
from hubsieve.references.interactions import read_interactions
from support.data import cohort_settings

NONE = pd.DataFrame()
DETERMINED = [name for name in SCORES if name not in ("EPC", "BottleNeck")]


def test_scores_and_distances_match_the_authors_script(real):
    expression, labels, scores, distances = (
        pd.read_csv(real / f"oracles/hssg_demo/{name}.tsv", sep="\t", index_col=0)
        for name in ("expression", "labels", "scores", "distances")
    )
    found = api.rank_genes(expression, labels["label"]).set_index("gene")["score"]
    np.testing.assert_allclose(found[scores.index], scores["score"], rtol=1e-8, atol=1e-8)
    np.testing.assert_allclose(
        api.gene_distances(expression.loc[distances.index]), distances, atol=1e-8
    )


@pytest.mark.parametrize(
    "network", ["covid_pah/subnetwork1.sif", "pd_mmp8/string_interactions.tsv"]
)
def test_hub_scores_match_cytohubba(network, real):
    path = real / "oracles/cytohubba" / network
    found = api.hub_scores(read_interactions(path, None, 0, NONE))
    expected = pd.read_csv(path.with_name("HubbaTable.csv"))
    ours, theirs = (
        t.astype(dict.fromkeys(SCORES, float)).round(5).sort_values(DETERMINED)
        for t in (found, expected)
    )
    np.testing.assert_allclose(ours[DETERMINED], theirs[DETERMINED], atol=2e-5)
    # EPC is random and BottleNeck depends on how ties are broken.
    assert np.corrcoef(ours["EPC"], theirs["EPC"])[0, 1] > 0.98
    assert np.mean(ours["BottleNeck"].to_numpy() == theirs["BottleNeck"].to_numpy()) > 0.7


@pytest.mark.parametrize(
    ("name", "samples", "probes"),
    [("GSE17215_series_matrix.txt.gz", 6, 22277), ("GSE42872_series_matrix.txt.gz", 6, 33297)],
)
def test_original_series(name, samples, probes, real):
    series = SeriesMatrix(real / "geo/formats" / name)
    assert series.values().shape == (probes, samples)
    assert series.values().notna().all(axis=None)
    assert list(series.values()) == list(series.fields().index)


def test_original_series_without_values(real):
    airway, covid = (
        SeriesMatrix(real / f"geo/formats/{n}_series_matrix.txt") for n in ("GSE52778", "GSE157103")
    )
    assert (airway.has_values, airway.platform, len(airway.fields())) == (False, "GPL11154", 16)
    assert set(covid.fields()["sex"]) == {"male", "female", "unknown"}
    assert set(covid.fields()["mechanical ventilation"]) == {"yes", "no"}


def test_original_annotation(real):
    symbols = read_annotation(real / "geo/platforms/GPL97.annot.gz")
    assert (len(symbols), symbols["200000_S_AT"]) == (22645, "PRPF8")
    assert not symbols.str.contains("///").any()


def test_original_string_files(real):
    links, info = (
        real / f"string/4932.protein.{kind}.v12.0.txt.gz" for kind in ("physical.links", "info")
    )
    rows = pd.read_csv(links, sep=" ")
    assert (
        2 * len(read_interactions(links, info, 700, NONE)) == (rows["combined_score"] >= 700).sum()
    )
    assert len(read_table(real / "string/9606.protein.info.v12.0.txt.gz", quoted=False)) == 19699


@pytest.mark.parametrize(
    ("project", "role", "table"),
    [("LUAD", "samples", "LUAD_clinicalMatrix.gz"), ("LIHC", "survival", "LIHC_survival.txt.gz")],
)
def test_original_xena_tables(project, role, table, real):
    files = {"expression": real / f"tcga/{project}.counts.tsv.gz", role: real / "tcga" / table}
    settings = cohort_settings(
        source="local", expression="x", scale="counts", survival={} if role == "survival" else None
    )
    cohort, expected = (
        read_cohort(project, files, settings, NONE),
        pd.read_csv(files[role], sep="\t", index_col=0),
    )
    if role == "samples":
        genders = expected["gender"].reindex(cohort.samples.index).fillna("")
        assert cohort.samples["gender"].to_dict() == genders.to_dict()
    else:
        found = cohort.survival.query("endpoint == 'PFI'").set_index("sample")
        assert len(found) > 170
        assert (
            found[["time", "event"]].to_numpy() == expected.loc[found.index, ["PFI.time", "PFI"]]
        ).all(axis=None)
