"""The papers' findings on the real cohorts."""

import pandas as pd
import pytest
import yaml

from hubsieve import api
from hubsieve.files import store
from hubsieve.prognosis.genes import gene_tests
from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.curves import prefix_clusters
from hubsieve.signatures.hssg_chain import gene_count
from hubsieve.signatures.panel import fit_panel
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import study_folds
from support.data import study_settings
from support.runs import ROOT, Project

PAPERS_HUBS = {
    "ASPM",
    "MELK",
    "CCNB1",
    "NDC80",
    "BUB1B",
    "NCAPG",
    "CDK1",
    "NUSAP1",
    "CCNB2",
    "TPX2",
}
TABLE_7 = {
    "205": 1848,
    "149": 856,
    "708": 684,
    "203": 542,
    "769": 457,
    "326": 449,
    "378": 376,
    "1271": 356,
}
TARGETS = {
    "lung": ["mirna/rankings/hssg"],
    "liver": ["validation/accuracy", "enrichment/fisher_top", "gsea/hallmark"],
    "liver_batches": ["left_out"],
    "liver_hubs_LIHC_1550": ["design"],
    "liver_hubs_GSE14520_770": ["design"],
    "lung_discovered": ["discovery/labels"],
}


@pytest.fixture(scope="module")
def studies(real, tmp_path_factory):
    """The parts of the real config's studies that the tests read."""
    text = (ROOT / "config/reproduction.yaml").read_text().replace("resources/data", str(real))
    config = yaml.safe_load(text) | {"results": "results/real"}
    config["studies"]["liver"]["methods"] = ["fisher"]
    project = Project(tmp_path_factory.mktemp("real"), config)
    project.run(
        *(f"results/real/studies/{s}/{t}.tsv" for s, tables in TARGETS.items() for t in tables)
    )
    return project.folder / "results/real/studies"


def test_lung(studies):
    samples, settings = store.read_samples(studies / "lung/samples.tsv"), study_settings()
    data = Dataset.of(pd.read_parquet(studies / "lung/expression.parquet"), samples)
    ranking = rank_genes("hssg", data, 1)
    assert ranking["gene"][:3].tolist() == ["DSG3", "KRT5", "DSC3"]
    count = gene_count(data, ranking, settings.network, 1)
    clusters = prefix_clusters(data, data.genes.get_indexer(ranking["gene"]), [count], 1)[count]
    assert (clusters == data.codes).mean() >= 0.945
    folds, right = study_folds(data.design, 3, 1), 0
    for held in (folds == fold for fold in (1, 2, 3)):
        panel = fit_panel(data.subset(~held), settings.panel, 1)
        right += (panel.predict(data.rows(panel.genes)[:, held]) == data.codes[held]).sum()
    assert right / len(samples) >= 0.955


def test_discovery_finds_the_two_lung_cancers(studies):
    clusters = store.read_samples(studies / "lung_discovered/discovery/labels.tsv")["label"]
    table = pd.crosstab(clusters, store.read_samples(studies / "lung/samples.tsv")["cohort"])
    assert table.shape == (2, 2)
    assert table.max(axis=1).sum() > 0.9 * len(clusters)


def test_lung_mirnas_are_within_8_percent_of_table_7(studies):
    scores = store.read_tsv(studies / "lung/mirna/rankings/hssg.tsv").set_index("gene")["score"]
    assert {n: scores[f"hsa-mir-{n}"] for n in TABLE_7} == pytest.approx(TABLE_7, rel=0.08)


def test_liver(studies):
    hubs, enriched, hallmark, validation = (
        store.read_tsv(studies / f"liver/{name}.tsv")
        for name in (
            "ppi/fisher/hubs",
            "enrichment/fisher_top",
            "gsea/hallmark",
            "validation/accuracy",
        )
    )
    assert len(PAPERS_HUBS & set(hubs["gene"][:20])) >= 8
    assert "cell division (GO:0051301)" in set(enriched.query("collection == 'go_bp'")["term"][:10])
    assert hallmark["term"][:2].tolist() == ["HALLMARK_E2F_TARGETS", "HALLMARK_G2M_CHECKPOINT"]
    assert (hallmark["fdr"][:2] < 0.05).all()
    assert validation.set_index("signature").loc["panel", ["auc", "accuracy"]].min() >= 0.95


def test_the_liver_papers_hubs_shorten_survival_in_larger_cohorts(studies):
    found = {}
    for cohort in ("LIHC_1550", "GSE14520_770"):
        folder = studies / f"liver_hubs_{cohort}"
        data = Dataset.of(
            store.read_frame(folder / "expression.parquet"), store.read_tsv(folder / "design.tsv")
        )
        tests = gene_tests(data.values, data.genes, data.design).set_index("gene")
        found |= tests[tests.index.isin(PAPERS_HUBS)].to_dict("index")
    assert len(found) == 5
    assert all(test["hazard_ratio"] > 1 and test["p"] < 0.05 for test in found.values())


def test_the_liver_model_calls_single_samples_of_another_array(studies, real):
    calls = api.predict(studies / "liver", real / "partial/GSE14520.expr.tsv.gz").set_index(
        "sample"
    )
    truth = store.read_samples(real / "partial/GSE14520.samples.tsv")["tissue"]
    assert (calls["predicted"] == truth[calls.index]).mean() >= 0.95


def test_tissues_that_two_series_share_are_kept_once(studies):
    reasons = store.read_tsv(studies / "liver_batches/left_out.tsv")["reason"]
    assert 185 < reasons.str.startswith("near-identical").sum() <= 197
