"""Small files with invented values, laid out as public ones are. Each folder has its config."""

from pathlib import Path

import numpy as np
import pytest

from hubsieve.cohorts.follow_up import outcomes
from hubsieve.messages import InputError
from hubsieve.workflow.configuration import read_yaml
from support.cohorts import read_configured

CASES = Path(__file__).with_name("cases")
FOUR = ["ACTB", "EGFR", "MYC", "TP53"]
THREE = ["A1", "A2", "B1"]
ARRAYS = [f"GSM900000{n}" for n in range(1, 5)]
TUMOURS = [f"TCGA-ZZ-000{n}-01" for n in range(1, 5)]
MONTH = 365.25 / 12

# Genes, samples, and one gene's values on the file's own scale.
MATRICES = {
    "ensembl-pipe-symbol": (FOUR, THREE, "TP53", [120, 130, 410]),
    "entrez-only": (["ACTB", "CD99", *FOUR[1:]], THREE, "MYC", [900.5, 870.5, 950.5]),
    "featurecounts-bam-names": (FOUR, ["N1", "T1", "T2"], "TP53", [410, 120, 130]),
    "firehose-second-header": (["900000001", *FOUR], TUMOURS[:3], "MYC", [900.75, 870.5, 950.25]),
    "gct13-metadata": (FOUR, THREE, "TP53", [7.5, 7.25, 9.5]),
    "gdc-folder": (FOUR, TUMOURS[:2], "TP53", [1200, 1200]),
    "geo-clariom-annotation": (FOUR[1:], ARRAYS, "TP53", [7.5, 7.25, 9.5, 9.1]),
    "geo-entrez-annotation": (FOUR[1:], ARRAYS, "MYC", [9.5, 9.25, 7.5, 7.1]),
    "geo-fpkm-zeros": (["ACTB", "KRT5", "MYC", "TP53"], ARRAYS, "KRT5", [0, 0, 511.5, 480.25]),
    "htseq-old-summary-rows": (FOUR, THREE, "EGFR", [55, 61, 12]),
    "illumina-detection-pval": (
        [f"ILMN_900000{n}" for n in range(1, 6)],
        ["A", "B", "C"],
        "ILMN_9000002",
        [95.2, 101.6, 88.9],
    ),
    "long-table": (FOUR[1:], ["A1", "B1"], "TP53", [120, 410]),
    "par-y-halves-a-gene": (
        ["CD99", "EGFR", "TP53"],
        ["S1", "S2", "S3", "S4"],
        "CD99",
        [8, 8.5, 9, 7.5],
    ),
    "trailing-gene-coordinates": ([*FOUR, "XIST"], THREE, "XIST", [14, 9, 77]),
}
FIELDS = {
    "featurecounts-bam-names": ("tissue", ["normal", "tumor", "tumor"]),
    "gdc-submitter-id-column": ("demographic.gender", ["female", "male", "female", "male"]),
    "geo-characteristic-named-type": ("tissue", ["tumor", "tumor", "normal", "normal"]),
    "geo-fields-in-one-cell": ("age", ["50", "61", "70", "45"]),
    "nfcore-sheet-lanes": ("tissue", ["normal", "tumor", "tumor"]),
    "repeated-diagnosis-rows": ("stage", ["Stage III", "Stage I", "Stage II", "Stage I"]),
    "utf8-labels": ("age", ["≥65", "<65", "≥65", "<65"]),
}
OUTCOMES = [
    ("cbioportal-status-prefix", "OS", np.array([12, 48, 36, 24]) * MONTH, [1, 0, 0, 1]),
    ("cbioportal-status-prefix", "DFS", np.array([6, 48, 24]) * MONTH, [1, 0, 1]),
    ("death-and-follow-up-columns", "OS", [400, 1500, 900, 2000], [1, 0, 1, 0]),
    ("geo-fields-in-one-cell", "OS", [365.25, 1461, 1095.75, 730.5], [1, 0, 0, 1]),
    ("repeated-follow-up-rows", "OS", [1200, 1900, 700, 800], [1, 0, 1, 0]),
]
REFUSALS = {
    "censorship-column": r"column 'censorship'.*event: \[0\], censored: \[1\]",
    "gdc-single-star-file": "one sample.*in a folder",
    "geo-centred-linear": "centred linear values, which cannot be logged",
    "geo-mixed-scales": "two scales: GSM9000001, GSM9000002 have logged",
    "headerless-counts": "the header is missing",
    "time-without-unit": "column 'time'.*unit: months",
}


def read(case, **changes):
    config = read_yaml(CASES / case / "c.yaml")
    config["cohorts"]["X"] |= changes
    return read_configured(CASES / case, config)


def test_every_case_is_checked():
    checked = {*MATRICES, *FIELDS, *REFUSALS, *(case for case, *_ in OUTCOMES)}
    assert checked == {folder.name for folder in CASES.iterdir()}


@pytest.mark.parametrize("case", MATRICES)
def test_genes_samples_and_values(case):
    genes, samples, gene, values = MATRICES[case]
    layer = read(case).layer
    assert (list(layer.expression.index), list(layer.expression)) == (genes, samples)
    found = layer.counts if len(layer.counts) else layer.expression
    if "linear" in (CASES / case / "c.yaml").read_text():
        found = 2**found - 1
    assert found.loc[gene].tolist() == pytest.approx(values)


@pytest.mark.parametrize("case", FIELDS)
def test_sample_fields(case):
    field, values = FIELDS[case]
    assert read(case).samples[field].tolist() == values


@pytest.mark.parametrize(("case", "endpoint", "times", "events"), OUTCOMES)
def test_outcomes(case, endpoint, times, events):
    found = outcomes(read(case).survival, endpoint, "X")
    assert found["time"].tolist() == pytest.approx(times)
    assert found["event"].tolist() == events


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals(case):
    with pytest.raises(InputError, match=REFUSALS[case]):
        read(case)


@pytest.mark.parametrize("scale", ["counts", "linear", "intensity", "log2"])
@pytest.mark.parametrize("case", ["geo-centred-linear", "geo-mixed-scales"])
def test_no_scale_leads_round_a_refusal(case, scale):
    with pytest.raises(InputError, match=REFUSALS[case]):
        read(case, scale=scale)


def test_following_the_advice_gives_the_right_outcomes():
    named = {"file": "p.csv", "time": "survival_months", "status": "censorship"}
    found = read("censorship-column", survival=named | {"event": 0, "censored": 1}).survival
    assert found["event"].tolist() == [1, 0, 0, 0]
    found = read("time-without-unit", survival={"file": "p.csv", "unit": "months"}).survival
    assert found["time"].tolist() == pytest.approx(np.array([12.5, 48.2, 71.9, 24.1]) * MONTH)
