"""GEO's platform tables and sample fields, in their several forms. All values are invented."""

import pandas as pd
import pytest
import yaml

from hubsieve.cohorts.patients import propose_rule
from hubsieve.messages import InputError
from hubsieve.workflow.configuration import read_yaml
from hubsieve.workflow.locations import ROOT
from support.cohorts import read_written
from support.services import series_matrix

VALUES = pd.DataFrame({"GSM1": [1.5, 2.5, 3.5, 4.5], "GSM2": 5.5}, ["p1", "p2", "p3", "p4"])
HGNC = """\
symbol¦entrez_id¦ensembl_gene_id¦refseq_accession¦ena¦hgnc_id
TP53¦7157¦ENSG01¦NM_901¦AB900001¦HGNC:1
MYC¦4609¦ENSG02¦NM_902¦AB900002¦HGNC:2
EGFR¦1956¦ENSG03¦NM_903¦AB900003¦HGNC:3
"""


def table(header, *rows):
    """p1 is TP53 and p2 is MYC, while p3 has two genes and p4 none."""
    return "\n".join([f"ID¦{header}", *(f"p{n}¦{row}" for n, row in enumerate(rows, 1))]) + "\n"


def read(folder, annotation, fields=(), values=VALUES, **cohort):
    files = {"s.txt": series_matrix(values, fields), "a.txt": annotation, "hgnc.tsv": HGNC}
    return read_written(folder, files, source="geo", file="s.txt", annotation="a.txt", **cohort)


def clariom(gene):
    return (
        f"NM_9 // RefSeq // Homo sapiens a name (type 2) ({gene}), transcript variant 1, mRNA. // "
        f"chr1 // 100 /// BC9 // GenBank // Homo sapiens a name, mRNA (cDNA clone MGC:1), complete"
    )


PLAIN = table("Title¦Gene Symbol", '"a" b¦TP53', "c¦MYC", "d¦EGFR /// MYC", "e¦")
SOFT = "^PLATFORM = GPL1\n!Platform_title = a\n#ID = \n!platform_table_begin\n"
SOFT += f"{PLAIN}!platform_table_end\n"
PLATFORMS = {
    "SOFT": SOFT,
    "SOFT with a BOM": "\ufeff" + SOFT,
    "SOFT with CR line ends": SOFT.replace("\n", "\r"),
    "SOFT with padding": "\n" + SOFT.replace("\n", "¦¦ \n"),
    "SOFT with a CR in a cell": SOFT.replace("c¦", "c\rc¦"),
    "Download full table": "#ID = a, b; c\n#Title = \n" * 45 + PLAIN,
    "Agilent": table(
        "GENE¦GENE_SYMBOL¦GENE_NAME", "7157¦TP53¦a b", "4609¦¦a b", "1956¦EGFR|MYC¦a b", "¦¦"
    ),
    "gene_assignment": table(
        "gene_assignment",
        "NM_1 // TP53 // a, b // 17p // 7157 /// NM_2 // TP53 // a // 17p // 7157",
        "NM_3 // MYC // a // 8q // 4609",
        "NM_4 // EGFR // a // 7p // 1956 /// NM_3 // MYC // a // 8q // 4609",
        "---",
    ),
    "Clariom S": table(
        "SPOT_ID¦SPOT_ID",
        f"Coding¦{clariom('TP53')}",
        "Coding¦ENST9 // ENSEMBL // a name [Source:HGNC Symbol;Acc:HGNC:2] // chr8",
        f"Coding¦{clariom('EGFR')} /// {clariom('MYC')}",
        "control¦--normgene->intron",
    ),
    "Entrez ids": table("SPOT_ID¦GENE", "a¦7157", "b¦4609.0", "c¦1956 /// 4609", "d¦"),
    "ORF with symbols": table("ORF", "TP53", "MYC", "EGFR,MYC", ""),
    "ORF with Entrez ids": table("ORF¦Description", "7157¦a b", "4609¦c d", "99¦e f", "¦"),
    "ORF with Ensembl ids": table("ORF", "ENSG01", "ENSG02", "ENSG02;ENSG03", ""),
    "GB_ACC": table(
        "GB_ACC¦RANGE_START", "NM_901.4¦7157", "AB900002¦1956", "NM_903,NM_902¦1", "¦1"
    ),
    "symbols under an odd name": table("Target", "TP53", "MYC", "EGFR;MYC", ""),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_platform_tables(platform, tmp_path):
    found = read(tmp_path, PLATFORMS[platform]).layer.expression["GSM1"]
    assert found.to_dict() == {"MYC": 2.5, "TP53": 1.5}


def test_accessions_without_hgnc_ask_for_it(tmp_path):
    files = {"s.txt": series_matrix(VALUES, []), "a.txt": PLATFORMS["GB_ACC"]}
    with pytest.raises(InputError, match="symbols: true"):
        read_written(tmp_path, files, source="geo", file="s.txt", annotation="a.txt")


def test_a_zero_in_a_sequenced_series_is_a_measurement(tmp_path):
    values = (VALUES * 100).replace(150, 0)
    found = read(tmp_path, PLAIN, [("type", ["SRA"] * 2)], values).layer.expression
    assert found.at["TP53", "GSM1"] == 0


def test_a_supplements_small_values_are_not_taken_for_ratios(tmp_path):
    fpkm = pd.DataFrame({"GSM1": [0, 0.25, 0.5, 63], "GSM2": [0.1, 0.5, 1, 63]}, list("ABCD"))
    files = {"s.txt": series_matrix(VALUES[:0], []), "f.csv": fpkm.to_csv()}
    cohort = read_written(
        tmp_path, files, source="geo", file="s.txt", counts="f.csv", scale="linear"
    )
    assert cohort.layer.expression.loc[["A", "D"], "GSM1"].tolist() == [0, 6]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("status: dead; Age:50", {"status": "dead", "age": "50", "geo_status": "Public"}),
        ("sex: M, age: 50", {"sex": "M", "age": "50", "status": "Public"}),
        ("sex=M;age=50", {"sex": "M", "age": "50"}),
        ("drug: a; b, c (dose: 5, days: 2)", {"drug": "a; b, c (dose: 5, days: 2)"}),
        ("see: a; http://b", {"see": "a; http://b"}),
    ],
)
def test_characteristics(cell, expected, tmp_path):
    fields = [("status", ["Public"] * 2), ("characteristics_ch1", [cell] * 2)]
    assert read(tmp_path, PLAIN, fields).samples.iloc[0][list(expected)].to_dict() == expected


@pytest.mark.parametrize(
    "title", ["{kind} of patient {n}, run 1", "P{n}_{kind}", "{kind} LCS-0{n}{kind[0]}"]
)
def test_the_proposed_pattern_pairs_the_samples(title, tmp_path, said):
    titles = [title.format(n=n, kind=kind) for n in (1, 2, 11) for kind in ("tumor", "normal")]
    values = VALUES.iloc[:, [0] * 6].set_axis([f"GSM{n}" for n in range(6)], axis=1)
    assert read(tmp_path, PLAIN, [("title", titles)], values).samples["patient"].is_unique
    assert "names no patients" in said()
    rule = yaml.safe_load(said().rpartition("patients: ")[2].splitlines()[0])
    patients = read(tmp_path, PLAIN, [("title", titles)], values, **rule).samples["patient"]
    assert pd.factorize(patients)[0].tolist() == [0, 0, 1, 1, 2, 2]


def test_gse41804_has_twenty_pairs(real):
    fields = pd.read_csv(real / "geo/GSE41804_samples.tsv", sep="\t", dtype=str)
    pattern = read_yaml(ROOT / "config/papers.yaml")["cohorts"]["GSE41804"]["patient"]["pattern"]
    patients = fields["title"].str.extract(pattern).sum(axis=1)
    assert fields["tissue:ch1"].groupby(patients).nunique().tolist() == [2] * 20
    assert "finds 20 patients" in propose_rule(fields)
