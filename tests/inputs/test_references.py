import pandas as pd
import pytest

from hubsieve.messages import InputError
from hubsieve.references.coverage import report_coverage
from hubsieve.references.gene_sets import read_gene_sets
from hubsieve.references.hgnc import read_hgnc
from hubsieve.references.interactions import read_interactions
from hubsieve.references.symbols import settle_names

NONE = pd.DataFrame()


@pytest.fixture
def write(tmp_path):
    def save(text, name="file.txt"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


@pytest.fixture
def hgnc(write):
    rows = [
        "symbol\talias_symbol\tprev_symbol\tentrez_id\tensembl_gene_id",
        "CHL1\t\t\t10752\tENSG00000134121",
        'DDX11\t"CHL1|KRG2"\t\t1663\t',
        "QARS1\t\tQARS\t\t",
        "EPRS1\t\tEPRS|QARS\t\t",
        "SEPTIN9\t\tSEPT9\t\t",
    ]
    return read_hgnc(write("\n".join(rows), "hgnc.txt"))


def test_current_symbols_win_and_ambiguous_ones_are_listed(hgnc, said):
    """A symbol that is also another gene's alias, and an old symbol that two genes share."""
    found = settle_names(["CHL1", "QARS", "eprs", "KRG2", "NOVEL"], hgnc, "m")
    assert found.tolist() == ["CHL1", "QARS", "EPRS1", "DDX11", "NOVEL"]
    assert "3 of 5 names matched" in said()
    assert "ambiguous names were kept: QARS" in said()


def test_ids_become_symbols_but_two_measured_genes_are_never_merged(hgnc):
    assert settle_names(["ENSG00000134121.9", "1663"], hgnc, "m").tolist() == ["CHL1", "DDX11"]
    assert settle_names(["DDX11", "KRG2"], hgnc, "m").tolist() == ["DDX11", "KRG2"]


USUAL = ["TP53", "TRP53", "C1orf112", "ZHX1-C8orf76", "MORF4L1", "MIR205HG", "HLA-A", "TGF-β"]
USUAL += ["hsa-mir-205", "hsa-miR-205-5p", "hsa-let-7a-1", "sim-mir-01", "1007_s_at", "NA", "001"]


@pytest.mark.parametrize("case", [str, str.lower, str.capitalize])
def test_a_gene_has_one_spelling_with_or_without_hgnc(case, hgnc):
    for symbols in (NONE, hgnc):
        assert settle_names(map(case, USUAL), symbols, "m").tolist() == USUAL


def test_text_that_is_no_gene_name_stays_as_it_is(hgnc):
    names = ["=1+1", "=cmd|' /c calc'!a0", "<b>x</b>", "@sum(a1)", "a|b", "two words"]
    assert settle_names(names, hgnc, "m").tolist() == names


@pytest.mark.parametrize(
    ("name", "alone", "with_hgnc"),
    [
        ("DDX11|1663", "DDX11", "DDX11"),
        ("?|1663", "1663", "DDX11"),
        ("NA|1663.0", "1663", "DDX11"),
        ("1663.0", "1663", "DDX11"),
        ("QARS|1663", "QARS", "DDX11"),
        ("1-Mar|1663", "1663", "DDX11"),
        ("chl1 (10752)", "CHL1", "CHL1"),
        ("ENSG00000134121.9|CALL", "CALL", "CHL1"),
        ("ENSG00000134121.9_CHL1", "CHL1", "CHL1"),
        ("CHL1_ENSG00000134121", "CHL1", "CHL1"),
        ("ENSG00000134121.9_4", "ENSG00000134121", "CHL1"),
        ("MSTRG.12|SEPT9", "SEPT9", "SEPTIN9"),
        ("gene-CHL1|CHL1", "CHL1", "CHL1"),
        (
            "ENST01.2|ENSG00000134121.9|OTTHUMG1.1|-|CHL1-201|CHL1|800|protein_coding|",
            "CHL1",
            "CHL1",
        ),
    ],
)
def test_ids_and_names_joined_to_them(name, alone, with_hgnc, hgnc):
    assert [settle_names([name], table, "m")[0] for table in (NONE, hgnc)] == [alone, with_hgnc]


def test_hgncs_custom_download(write):
    rows = [
        "HGNC ID\tApproved symbol\tStatus\tPrevious symbols\tAlias symbols\tRefSeq IDs"
        "\tNCBI Gene ID(supplied by NCBI)\tEnsembl ID(supplied by Ensembl)",
        "HGNC:1\tSEPTIN9\tApproved\tMSF, SEPT9\tSINT1, PNUTL4\tNM_006640\t10801\tENSG01",
        "HGNC:2\tMSF\tSymbol Withdrawn\t\t\t\t\t",
    ]
    names = ["MSF", "SEPT9", "PNUTL4", "NM_006640.5", "10801", "ENSG01.3", "HGNC:1"]
    assert set(settle_names(names, read_hgnc(write("\n".join(rows))), "m")) == {"SEPTIN9"}


@pytest.mark.parametrize(
    "text",
    [
        "one, two\turl\tCHL1\tSEPT9\n",
        "Title\r\none, two\t\tchl1,1.0\t\t9-Sep\tCHL1\t\r\n\r\n",
        '"one, two";;CHL1;SEPT9;;\n',
    ],
)
def test_gene_set_variants(text, write, hgnc):
    found = read_gene_sets(write(text), hgnc).to_numpy().tolist()
    assert found == [["one, two", "CHL1"], ["one, two", "SEPTIN9"]]


@pytest.mark.parametrize(
    "text",
    [
        "protein1 protein2 combined_score\nA B 900\nB A 900\nB C 700\nC D 400\nC C 999\n",
        "#node1\tnode2\tnode1_string_id\tcombined_score\nA\tB\t9606.E1\t0.9\nC\tB\tx\t0.7\nC\tD\tx\t0.4\n",
        "My network\nScore;Source;Target\n0,9;a;b\n\n0,7;b;c\n0,4;c;d\n",
        "A,B,900\nB,C,700\nC,D,400\n",
    ],
)
@pytest.mark.parametrize("min_score", [0.7, 700])
def test_edge_list_variants(text, min_score, write):
    found = read_interactions(write(text), None, min_score, NONE)
    assert found.to_numpy().tolist() == [["A", "B", 0.9], ["B", "C", 0.7]]


@pytest.mark.parametrize(("text", "name"), [("B pp A C\nD\n", "n.sif"), ("A\tB\nB\tC\n", "n.tsv")])
def test_edges_without_scores(text, name, write):
    found = read_interactions(write(text, name), None, 0, NONE)
    assert found[["gene1", "gene2"]].to_numpy().tolist() == [["A", "B"], ["B", "C"]]
    with pytest.raises(InputError, match="has no scores"):
        read_interactions(write(text, name), None, 700, NONE)


def test_gene_sets_without_descriptions_lose_no_gene(write):
    found = read_gene_sets(write("one\tA\tB\ntwo\tB\tA\tC\n"), NONE)
    assert found["gene"].tolist() == ["A", "B", "A", "B", "C"]
    with pytest.raises(InputError, match="line 1: the set has no name"):
        read_gene_sets(write("https://a\tA\tB\n"), NONE)


@pytest.mark.parametrize("description", ["https://sets.example/one", "The first set"])
def test_gene_sets_behind_a_column_of_row_numbers_are_refused(description, write):
    with pytest.raises(InputError, match=f"line 1: '{description}' stands among the genes"):
        read_gene_sets(write(f"1\tone\t{description}\tA\tB\n2\ttwo\t{description}\tC\n"), NONE)


def test_a_total_row_does_not_change_the_scale(write):
    found = read_interactions(
        write("gene1,gene2,score\nA,B,0.9\nB,C,0.7\nTotal,,1.6\n"), None, 0, NONE
    )
    assert found["score"].tolist() == [0.9, 0.7]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene1,gene2,score\nA,B,0.9\nB,C,700\n", "below and above 1"),
        ("gene2,score\nA,0.9\nB,0.7\n", "two columns of genes"),
    ],
)
def test_ambiguous_edge_lists_are_refused(text, cause, write):
    with pytest.raises(InputError, match=cause):
        read_interactions(write(text), None, 0, NONE)


def test_string_ids_ask_for_the_info_file(write):
    with pytest.raises(InputError, match=r"references\.ppi\.info"):
        read_interactions(
            write("protein1 protein2 combined_score\n9606.ENSP1 9606.ENSP2 900\n"), None, 0, NONE
        )


def test_a_reference_that_hardly_matches_is_a_caution(caplog):
    report_coverage("GO", ["1", "2"], {"TP53", "EGFR"})
    assert [record.levelname for record in caplog.records] == ["WARNING"]
