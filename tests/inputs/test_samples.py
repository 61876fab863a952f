"""Sample tables, GEO series and survival tables."""

import numpy as np
import pandas as pd
import pytest

from hubsieve.cohorts.cohort import read_cohort
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError
from support.data import cohort_settings
from support.services import series_matrix

IDS = ["001", "NA", "s-3"]
PROBES = pd.DataFrame(
    np.arange(15.0).reshape(5, 3) + 0.5,
    ["a_at", "B_at", "c_at", "d_at", "e_at"],
    ["GSM1", "GSM2", "GSM3"],
)
ANNOTATION = "ID\tGene Symbol\nd_at\t\nc_at\tX /// Y\nA_AT\tTP53\nb_at\tTP53\ne_at\t7\n"


def read(tmp_path, settings, **contents):
    files = {role: tmp_path / f"{role}.txt" for role in contents}
    for role, content in contents.items():
        files[role].write_bytes(content.encode() if isinstance(content, str) else content)
    return read_cohort("C", files, cohort_settings(**settings), pd.DataFrame())


def local(tmp_path, ids=IDS, settings=(), **contents):
    settings = {"source": "local", "expression": "x", "scale": "log2", **dict(settings)}
    if "survival" in contents:
        settings.setdefault("survival", "x")
    return read(tmp_path, settings, expression=PROBES.set_axis(ids, axis=1).to_csv(), **contents)


def geo(tmp_path, fields=(), values=PROBES, **settings):
    settings = {"source": "geo", "file": "x", **settings}
    return read(tmp_path, settings, series=series_matrix(values, fields), annotation=ANNOTATION)


@pytest.mark.parametrize(
    "text",
    [
        "sample,tissue,grade\n001,tumor,1\nNA,normal,\ns-3,tumor,3\n",
        "Clinical data\n\nGrade;Sample ID; TISSUE \n3;S.3; Tumour\n;na;NORMAL\n1;X001;tumor \n;;\n",
        "tissue\tgrade\n001\ttumor\t1\nNA\tnormal\t\ns-3\ttumor\t3\n",
        "sample\ttissue\tgrade\n001\ttumor\t1\nNA\tnormal\ns-3\ttumor\t3\ns-3\ttumor\t3\nother\tx\t9\n",
    ],
)
def test_sample_table_variants(text, tmp_path):
    samples = local(tmp_path, samples=text).samples.rename(columns=str.lower)
    assert samples["sample"].tolist() == IDS
    assert samples["tissue"].tolist() == ["tumor", "normal", "tumor"]
    assert samples["grade"].tolist() == ["1", "", "3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,x\nq,1\n", "lists none of the samples"),
        ("sample,x\n001,1\n001,2\n", "differing rows for 001"),
    ],
)
def test_sample_table_faults(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        local(tmp_path, samples=text)


def test_barcodes_give_tissue_and_patient_and_join_a_table_of_patients(tmp_path):
    ids = ["TCGA-AB-0001-01A", "TCGA-AB-0001-11A", "TCGA-AB-0002-06A"]
    samples = local(tmp_path, ids, samples="bcr_patient_barcode,age\ntcga-ab-0001,61\n").samples
    assert samples["tissue"].tolist() == ["tumor", "normal", ""]
    assert samples["patient"].tolist() == ["TCGA-AB-0001", "TCGA-AB-0001", "TCGA-AB-0002"]
    assert samples["age"].tolist() == ["61", "61", ""]


def test_probes_without_one_gene_are_dropped_and_counted_and_the_rest_averaged(tmp_path, said):
    """An annotation column that is empty in its first rows."""
    assert geo(tmp_path).layer.expression["GSM1"].to_dict() == {"7": 12.5, "TP53": 2.0}
    assert "of 5 ids, 2 have no gene or several" in said()


def test_geo_scale_is_found_and_can_be_overridden(tmp_path):
    assert geo(tmp_path, values=2**PROBES).layer.expression.at["TP53", "GSM1"] == pytest.approx(2)
    with pytest.raises(InputError, match="scale to linear"):
        geo(tmp_path, values=2**PROBES, scale="log2")


def test_a_carriage_return_inside_a_cell_changes_nothing(tmp_path):
    clean, odd = (
        geo(tmp_path, [("data_processing", [text] * 3)]) for text in ("RMA log", "RMA\r log")
    )
    assert odd.samples.equals(clean.samples)
    assert odd.layer.expression.equals(clean.layer.expression)


def test_characteristics_are_read_by_key_and_not_by_line(tmp_path):
    """One absent characteristic shifts the later ones up a line."""
    lines = [["substage: a", "substage: b", "Grade: 3"], ["grade: 1", "grade: 2: high", ""]]
    samples = geo(tmp_path, [("characteristics_ch1", cells) for cells in lines]).samples
    assert samples[["substage", "grade"]].to_numpy().tolist() == [
        ["a", "1"],
        ["b", "2: high"],
        ["", "3"],
    ]


@pytest.mark.parametrize("marker", [b"!series_matrix_table_begin", b'"c_at"'])
def test_a_cut_off_series_is_refused(marker, tmp_path):
    (tmp_path / "s").write_bytes(series_matrix(PROBES, []).partition(marker)[0])
    with pytest.raises(InputError, match="not a whole GEO series matrix"):
        SeriesMatrix(tmp_path / "s")


def test_a_series_without_values_points_to_the_counts_file(tmp_path):
    with pytest.raises(InputError, match=r"has no values.*counts file"):
        geo(tmp_path, values=PROBES[:0])


KINDS = [("characteristics_ch1", ["Type: Tumor", "Type: Non-Tumor", "Type: cell line"])]


def test_tissue_patterns_are_case_blind_and_never_guess(tmp_path):
    rule = {"field": "TYPE", "tumor": "tumor", "normal": "non-*"}
    assert geo(tmp_path, KINDS, tissue=rule).samples["tissue"].tolist() == ["tumor", "normal", ""]
    with pytest.raises(InputError, match="Non-Tumor fits both"):
        geo(tmp_path, KINDS, tissue={**rule, "tumor": "*tumor"})
    with pytest.raises(InputError, match=r'(?s)no field .site.*"Non-Tumor" \(1\).*tissue: \{field'):
        geo(tmp_path, KINDS, tissue={**rule, "field": "site"})


def test_paired_samples_share_a_patient(tmp_path):
    fields = [*KINDS, ("characteristics_ch1", [f"individual: {i}" for i in ("7A", "7B", "8A")])]
    rule = {"field": "type", "tumor": "tumor", "normal": "non-*"}
    assert geo(tmp_path, fields, tissue=rule).samples["patient"].tolist() == ["7", "7", "8A"]
    by_pattern = geo(tmp_path, fields, patient={"field": "individual", "pattern": r"(\d+)[AB]"})
    assert by_pattern.samples["patient"].tolist() == ["7", "7", "8"]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("sample\tOS\tOS.time\n001\t1\t730.5\nNA\t0\t365.25\ns-3\t1\t\n", {}),
        ("Patient ID;Status;Time (years)\n001;Dead;2\nNA; ALIVE;1,0\ns-3;dead;-1\n", {}),
        ("id,OS_STATUS,OS_MONTHS\n001,1:DECEASED,24\nNA,0:LIVING,12\n", {}),
        (
            "sample,s,t\n001,2,24\nNA,1,12\n",
            {"time": "t", "status": "s", "unit": "months", "event": 2, "censored": 1},
        ),
    ],
)
def test_survival_variants(text, settings, tmp_path, said):
    found = local(
        tmp_path, settings={"survival": {"file": "x", **settings}}, survival=text
    ).survival
    assert found.to_numpy().tolist() == [["001", "OS", 730.5, 1], ["NA", "OS", 365.25, 0]]
    assert "1 samples have a missing or negative OS entry" in said()


@pytest.mark.parametrize("statuses", [(1, 2), (730, 0), ("relapsed", "alive")])
def test_other_statuses_are_never_read_silently(statuses, tmp_path):
    """Coded 1/2, a column of days, or an unknown word."""
    with pytest.raises(InputError, match=r"column 'status'.*event: \[2\]"):
        local(tmp_path, survival="sample,time,status\n001,400,{}\nNA,500,{}\n".format(*statuses))


def test_a_missing_survival_column_is_named(tmp_path):
    """Xena took the survival columns out of its clinical matrix."""
    with pytest.raises(
        InputError, match=r"no column 'OS\.time'\. Its columns are sampleID, gender"
    ):
        local(tmp_path, survival="sampleID,gender\n001,MALE\n")
