"""A matrix as people save it gives the clean file's result, or a message that names the cause."""

import datetime
import gzip

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubsieve.cohorts.cohort import read_cohort
from hubsieve.files import limits, matrices
from hubsieve.messages import InputError
from support.data import cohort_settings

SAMPLES = [f"TCGA-AB-000{n}-01" for n in range(1, 7)]
GENES = ["001", "ACTB", "C1orf112", "NA", "SEPT9", "TP53", "ZNF1"]
CLEAN = pd.DataFrame(np.random.default_rng(0).uniform(1, 14, (7, 6)).round(2), GENES, SAMPLES)
TSV = CLEAN.to_csv(sep="\t", index_label="gene")


def read(path, scale="log2", **settings):
    settings = cohort_settings(source="local", expression=str(path), scale=scale, **settings)
    return read_cohort("C", {"expression": path}, settings, pd.DataFrame()).layer


def saved(tmp_path, content, name="matrix.txt"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / name


VARIANTS = {
    "clean": TSV,
    "commas": CLEAN.to_csv(),
    "semicolons and decimal commas": CLEAN.to_csv(sep=";", decimal=","),
    "tabs and decimal commas": CLEAN.to_csv(sep="\t", decimal=","),
    "quoted decimal commas": CLEAN.to_csv(decimal=","),
    "spaces": CLEAN.to_csv(sep=" ", index_label=False),
    "gzip without the suffix": gzip.compress(TSV.encode()),
    "byte order mark": TSV.encode("utf-8-sig"),
    "utf-16": TSV.encode("utf-16"),
    "windows-1252": f"Résumé\n{TSV}".encode("cp1252"),
    "crlf": TSV.replace("\n", "\r\n"),
    "cr": TSV.replace("\n", "\r"),
    "quotes": CLEAN.to_csv(quoting=1),
    "title": f"My data, exported\n\n{TSV}",
    "padded title": "My data;;;;;;\n;;;;;;\n" + CLEAN.to_csv(sep=";", decimal=","),
    "empty rows": TSV.replace("\n", "\n\n\t\t\n"),
    "trailing separators": TSV.replace("\n", "\t\n"),
    "padded cells": TSV.replace("\t", " \t "),
    "r header": CLEAN.to_csv(sep="\t", index_label=False),
    "row numbers": CLEAN.rename_axis("name").reset_index().to_csv(),
    "genes in the last column": CLEAN.assign(name=GENES).to_csv(index=False),
    "samples in rows": CLEAN.T.to_csv(),
    "barcodes with dots": TSV.replace("-", "."),
    "long barcodes in lower case": TSV.replace("-01", "-01a-11r-a41i-07").replace("TCGA", "tcga"),
    "reordered": CLEAN.iloc[::-1, ::-1].to_csv(),
    "date for a symbol": TSV.replace("SEPT9", "9-Sep"),
    "total row": TSV + "Total" + "\t500" * 6 + "\n",
    "footnote": TSV + "\nExported by hand\n",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_text_variants(variant, tmp_path):
    pd.testing.assert_frame_equal(read(saved(tmp_path, VARIANTS[variant])).expression, CLEAN)


@pytest.mark.parametrize(
    ("table", "gene_id"),
    [
        (CLEAN.assign(Entrez_Gene_Id=range(7)).iloc[:, ::-1], "3"),
        (CLEAN.rename_axis("gene_name").reset_index().rename("ENSG{}".format), "ENSG3"),
    ],
)
def test_na_beside_an_id_is_no_symbol(table, gene_id, tmp_path):
    expected = CLEAN.rename({"NA": gene_id}).sort_index()
    pd.testing.assert_frame_equal(read(saved(tmp_path, table.to_csv())).expression, expected)


def test_counts_with_the_genes_last_lose_no_sample(tmp_path):
    counts = (CLEAN * 100).round()
    path = saved(tmp_path, counts.astype(int).assign(gene=GENES).to_csv(index=False))
    pd.testing.assert_frame_equal(read(path, "counts").counts, counts)


def test_a_matrix_without_gene_ids_is_refused(tmp_path):
    with pytest.raises(InputError, match="the first column holds values"):
        read(saved(tmp_path, CLEAN.to_csv(index=False)))


def test_plain_text_named_gz(tmp_path):
    pd.testing.assert_frame_equal(read(saved(tmp_path, TSV, "m.tsv.gz")).expression, CLEAN)


@pytest.mark.parametrize("table", [CLEAN, CLEAN.T, CLEAN.rename_axis("gene").reset_index()])
def test_parquet(table, tmp_path):
    table.to_parquet(tmp_path / "m.parquet")
    pd.testing.assert_frame_equal(read(tmp_path / "m.parquet").expression, CLEAN)


def test_workbook_with_a_cover_a_title_and_a_date(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("data")
    for row in (["Title"], [], [None, *SAMPLES]):
        sheet.append(row)
    for gene, values in CLEAN.iterrows():
        sheet.append([datetime.date(2021, 9, 9) if gene == "SEPT9" else gene, *values])
    book.save(tmp_path / "m.xlsx")
    pd.testing.assert_frame_equal(read(tmp_path / "m.xlsx").expression, CLEAN)


@given(
    st.integers(0, 10**6), st.sampled_from("\t;,|"), st.sampled_from(".,"), st.sampled_from([0, 1])
)
def test_any_separator_decimal_mark_and_quoting(
    tmp_path_factory, seed, separator, decimal, quoting
):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(0, 5, (7, 6)).round(2), GENES, SAMPLES).mask(
        rng.random((7, 6)) < 0.1
    )
    text = table.to_csv(
        sep=separator, decimal=decimal, quoting=quoting, na_rep=rng.choice(["", "NA"])
    )
    pd.testing.assert_frame_equal(
        matrices.read_matrix(saved(tmp_path_factory.mktemp("m"), text), "log2").values, table
    )


FIRST = str(CLEAN.iat[0, 0])


@pytest.mark.parametrize(
    ("content", "scale", "message"),
    [
        ("", "log2", "holds no table"),
        (b"\x00\x01\x02" * 50, "log2", "is not text"),
        (gzip.compress(TSV.encode())[:-20], "log2", "cut off or damaged"),
        (TSV[:-15], "log2", "line 8: 5 cells under a header of 7"),
        (TSV.replace(FIRST, "high"), "log2", "line 2, column 'TCGA-AB-0001-01': 'high'"),
        (TSV.replace(FIRST, "1,5"), "log2", "decimal commas .line 2. and points"),
        (TSV.replace("ACTB", '"ACTB'), "log2", "line 3: a stray quote"),
        ("g\tGSM1\tGSM2\nA\t1,234\t17\nB\t5\t2,000\n", "counts", "decimal comma or a thousands"),
        ("g\ts1\ts1\nA\t1\t2\nB\t3\t4\n", "log2", "samples stand twice: s1"),
        ("g\ta\tb\tc\nx\t1\t2\t3\ny\t3\t4\t5\n", "log2", "samples_in"),
        (TSV, "counts", "scale to log2"),
        (TSV, "linear", "scale to log2"),
        ((2**CLEAN).to_csv(), "log2", "scale to linear or counts"),
        ((1e6 * CLEAN / CLEAN.sum()).to_csv(), "counts", "adds up to a million"),
    ],
)
def test_faults_are_named(content, scale, message, tmp_path):
    with pytest.raises(InputError, match=rf"matrix\.txt.*{message}"):
        read(saved(tmp_path, content), scale)


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUES", 20)
    with pytest.raises(InputError, match="over 20 values"):
        read(saved(tmp_path, TSV))


def test_counts_are_summed_by_gene_and_scaled_by_the_upper_quartile(tmp_path, said):
    text = "g\tGSM1\nA\t10\na\t90\nB\t0\nC\t200\nD\t300\nE\t400\nF\t500\n__no_feature\t9999\n"
    layer = read(saved(tmp_path, text), "counts")
    assert layer.counts["GSM1"].tolist() == [100, 0, 200, 300, 400, 500]
    assert layer.expression.at["A", "GSM1"] == pytest.approx(np.log2(1000 * 100 / 400 + 1))
    assert "added up" in said()


def test_missing_values_follow_one_rule_and_are_counted(tmp_path, said):
    gappy = CLEAN.copy()
    gappy.iloc[0, :2] = gappy.iloc[1, 3] = np.nan
    found = read(saved(tmp_path, gappy.to_csv())).expression
    assert "001" not in found.index
    assert found.at["ACTB", SAMPLES[3]] == pytest.approx(gappy.loc["ACTB"].median())
    assert "1 rows missing in over a fifth" in said()


def test_an_ambiguous_date_is_dropped_and_named(tmp_path, said):
    assert len(read(saved(tmp_path, TSV.replace("TP53", "1-Mar"))).expression) == 6
    assert "1-Mar → dropped" in said()


@pytest.mark.parametrize("order", [1, -1])
def test_the_first_vial_is_kept_in_any_column_order(order, tmp_path, said):
    """One tumour in several vials."""
    vials = CLEAN.rename(columns=lambda name: name + "A").assign(**{f"{SAMPLES[0]}B": 9.5})
    found = read(saved(tmp_path, vials.iloc[:, ::order].to_csv())).expression
    pd.testing.assert_frame_equal(found, CLEAN)
    assert f"dropped: {SAMPLES[0]}B" in said()


def test_undoing_a_log_leaves_no_negative_value(tmp_path):
    """Rounding in a logged file."""
    path = saved(tmp_path, "g\tGSM1\nA\t-9.9658\nB\t10\nC\t3\n")
    assert read(path, "counts", log2_offset=0.001).counts["GSM1"].tolist() == pytest.approx(
        [0, 1024, 8], 1e-3
    )
    with pytest.raises(InputError, match="log2_offset"):
        read(path, "counts", log2_offset=1)
