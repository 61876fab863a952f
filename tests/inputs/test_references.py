import pandas as pd
import pytest

from hubsieve.messages import InputError
from hubsieve.references.coverage import report_coverage
from hubsieve.references.gene_sets import read_gene_sets
from hubsieve.references.interactions import read_interactions
from hubsieve.references.symbols import current_symbols, read_hgnc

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
    """Field report 18."""
    found = current_symbols(["CHL1", "QARS", "eprs", "KRG2", "NOVEL"], hgnc, "m").to_dict()
    assert found == {
        "CHL1": "CHL1",
        "QARS": "QARS",
        "eprs": "EPRS1",
        "KRG2": "DDX11",
        "NOVEL": "NOVEL",
    }
    assert "3 of 5 names matched" in said()
    assert "ambiguous names were kept: QARS" in said()


def test_ids_become_symbols_but_two_measured_genes_are_never_merged(hgnc):
    assert current_symbols(["ENSG00000134121.9", "1663"], hgnc, "m").tolist() == ["DDX11", "CHL1"]
    assert current_symbols(["DDX11", "KRG2"], hgnc, "m").tolist() == ["DDX11", "KRG2"]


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
