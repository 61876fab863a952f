"""Expression files as their tools write them. The values are invented, and the same throughout."""

import gzip
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import PatternFill

from hubsieve.cohorts.new_samples import read_new_samples
from hubsieve.files import cells, limits
from hubsieve.files.matrices import read_matrix
from hubsieve.messages import InputError
from support.cohorts import read_written, write_files
from support.services import series_matrix

GENES = ["ACTB", "EGFR", "MYC", "TP53"]
COUNTS = pd.DataFrame(
    {"N1": [2900, 12, 950, 410], "T1": [3000, 55, 900, 0], "T2": [3100, 61, 870, 130]},
    GENES,
    dtype=float,
)
TPM = COUNTS * 1.25 + 0.5
ENSEMBL = {gene: f"ENSG0000090000{n}" for n, gene in enumerate(GENES)}
ENTREZ = dict(zip(GENES, [60, 1956, 4609, 7157], strict=True))
HGNC = "symbol¦ensembl_gene_id¦entrez_id¦refseq_accession¦ena\n" + "".join(
    f"{g}¦{ENSEMBL[g]}¦{ENTREZ[g]}¦NM_90000{n}¦AB90000{n}\n" for n, g in enumerate(GENES)
)
NONE = pd.DataFrame()


def lines(row, sample=None):
    """A line for each gene. {N1} is a count and {tN1} a TPM; {c} and {t} are `sample`'s."""
    text = ""
    for n, gene in enumerate(GENES):
        values = {s: int(c) for s, c in COUNTS.loc[gene].items()}
        values |= {f"t{s}": t for s, t in TPM.loc[gene].items()}
        if sample:
            values |= {"c": values[sample], "t": values[f"t{sample}"]}
        text += row.format(g=gene, e=ENSEMBL[gene], z=ENTREZ[gene], n=n, **values) + "\n"
    return text


def long(header, row):
    return header + "\n" + "".join(lines(row.replace("{s}", s), s) for s in COUNTS)


def assert_right(layer, scale):
    if scale == "counts":
        pd.testing.assert_frame_equal(layer.counts, COUNTS)
    else:
        pd.testing.assert_frame_equal(layer.expression, np.log2(TPM + 1))


C, T = "{N1}¦{T1}¦{T2}", "{tN1}¦{tT1}¦{tT2}"
FEATURE_COUNTS = '# Program:featureCounts v2.0.6; Command:"featureCounts" "-a"\n'
FEATURE_COUNTS += "Geneid¦Chr¦Start¦End¦Strand¦Length¦"
MATRICES = {
    "featureCounts after STAR": FEATURE_COUNTS
    + "gene_name¦/d/N1Aligned.sortedByCoord.out.bam¦/d/T1_Aligned.out.bam¦d/T2.markdup.sorted.bam\n"
    + lines("{e}.3¦1¦5¦90¦+¦86¦{g}¦" + C),
    "featureCounts, a folder for each sample": FEATURE_COUNTS
    + "N1/accepted_hits.bam¦T1/Aligned.sortedByCoord.out.bam¦T2/accepted_hits.bam\n"
    + lines("{z}¦1;1¦5;7¦6;90¦+;+¦86¦" + C),
    "GCT 1.2 from GTEx": "#1.2\n4¦3\nName¦Description¦N1¦T1¦T2\n" + lines("{e}9.1¦{g}¦" + C),
    "GCT 1.2, numeric descriptions": "#1.2¦¦¦¦\n4¦3¦¦¦\nNAME¦DESCRIPTION¦N1¦T1¦T2\n"
    + lines("{g}¦{n}¦" + C),
    "GCT 1.3 from GTEx": "#1.3\n4¦3¦2¦0\nid¦Name¦Description¦N1¦T1¦T2\n"
    + lines("{n}¦{e}9¦{g}¦" + C),
    "GCT 1.3 with many sample fields": "#1.3\n4¦3¦1¦70\nid¦is_landmark¦N1¦T1¦T2\n"
    + "dose¦na¦low¦1¦2\n" * 70
    + lines("{g}¦1¦" + C),
    "Entrez ids saved as floats": "Hugo_Symbol¦Entrez_Gene_Id¦N1¦T1¦T2\n" + lines("¦{z}.0¦" + C),
    "Entrez ids alone": "Entrez_Gene_Id¦N1¦T1¦T2\n" + lines("{z}¦" + C),
    "NA beside Ensembl ids": "¦N1¦T1¦T2¦symbol\n" + lines("{e}¦" + C + "¦NA"),
    "DESeq2's results too": "gene¦baseMean¦log2FoldChange¦lfcSE¦stat¦pvalue¦padj¦N1¦T1¦T2\n"
    + lines("{g}¦9.5¦-1.2¦0.3¦4¦0.01¦0.1¦" + C),
    "BioMart's fields": "ensembl_gene_id¦chromosome_name¦start_position¦end_position¦N1¦T1¦T2\n"
    + lines("{e}¦1¦500¦900¦" + C),
    "row numbers and a total": "Unnamed: 0¦gene¦N1¦T1¦T2¦Total\n" + lines("{n}¦{g}¦" + C + "¦9"),
    "long, from melt": long("Var1¦Var2¦value", "{g}¦{s}¦{c}"),
    "long, from pivot_longer": long("¦gene_id¦name¦value", "{n}¦{e}¦{s}¦{c}"),
    "ids with a bar, and spaces": "gene N1 T1 T2\n" + lines("{g}|{z} {N1} {T1} {T2}"),
    "a hundred comment lines": "#%option=a, b\n" * 100 + "gene¦N1¦T1¦T2\n" + lines("{g}¦" + C),
}
LINEAR_MATRICES = {
    "GenomeStudio": "Illumina Inc. GenomeStudio version 1.9.0\nNormalization = none\n\n"
    "ProbeID¦TargetID¦SYMBOL¦"
    + "¦".join(f"{s}.AVG_Signal¦{s}.Detection Pval¦{s}.BEAD_STDERR¦{s}.Avg_NBEADS" for s in COUNTS)
    + "¦ENTREZ_GENE_ID¦PROBE_START\n"
    + lines("64{n}¦{g}¦{g}¦{tN1}¦0¦9¦20¦{tT1}¦0.2¦9¦20¦{tT2}¦0¦9¦20¦{z}¦77"),
    "BeadStudio": "TargetID¦"
    + "¦".join(f"MIN_Signal-{s}¦AVG_Signal-{s}¦Detection-{s}" for s in COUNTS)
    + "\n"
    + lines("{g}¦1¦{tN1}¦1¦1¦{tT1}¦0.2¦1¦{tT2}¦1"),
    "GEO's non-normalized table": "ID_REF¦N1¦Detection Pval¦T1¦Detection Pval¦T2¦Detection Pval.2\n"
    + lines("{g}¦{tN1}¦0¦{tT1}¦0.2¦{tT2}¦0"),
    "Ballgown": "gene¦cov.N1¦FPKM.N1¦cov.T1¦FPKM.T1¦cov.T2¦FPKM.T2\n"
    + lines("{g}¦5¦{tN1}¦5¦{tT1}¦5¦{tT2}"),
    "DepMap": TPM.rename(lambda gene: f"{gene} ({ENTREZ[gene]})").T.to_csv(),
    "transcripts add up": "tx¦gene_name¦N1¦T1¦T2\n"
    + (pd.concat([TPM * 0.25, TPM * 0.75]).reset_index().rename("ENST0{}".format)).to_csv(
        sep="\t", header=False
    ),
}
BOTH_MEASURES = {
    "Firehose's RSEM": "Hybridization REF¦"
    + "¦".join(s for s in COUNTS for _ in range(3))
    + "\ngene_id"
    + "¦raw_count¦scaled_estimate¦transcript_id" * 3
    + "\n"
    + lines("{g}|{z}¦{N1}¦{tN1}e-6¦uc1.1¦{T1}¦{tT1}e-6¦uc1.1¦{T2}¦{tT2}e-6¦uc1.1"),
    "Firehose's miRNA layout": "Hybridization REF¦"
    + "¦".join(s for s in COUNTS for _ in range(3))
    + "\nmiRNA_ID"
    + "¦read_count¦reads_per_million_miRNA_mapped¦cross-mapped" * 3
    + "\n"
    + lines("{g}¦{N1}¦{tN1}¦N¦{T1}¦{tT1}¦N¦{T2}¦{tT2}¦Y"),
    "counts and FPKM side by side": "gene_id¦N1_count¦T1_count¦T2_count¦N1_fpkm¦T1_fpkm¦T2_fpkm\n"
    + lines(f"{{e}}¦{C}¦{T}"),
    "TCGAbiolinks": "gene_name¦score¦"
    + "¦".join(
        f"{m}_{s}" for m in ("unstranded", "stranded_first", "tpm_unstranded") for s in COUNTS
    )
    + "\n"
    + lines(f"{{g}}¦7¦{C}¦1¦2¦3¦{T}"),
    "long": long("sample_id¦age¦gene_id¦gene_name¦tpm¦count", "{s}¦61¦{e}¦{g}¦{t}¦{c}"),
}


@pytest.mark.parametrize(
    ("name", "scale"),
    [(name, "counts") for name in (*MATRICES, *BOTH_MEASURES)]
    + [(name, "linear") for name in (*LINEAR_MATRICES, *BOTH_MEASURES)],
)
def test_matrices(name, scale, tmp_path):
    files = {"m.tsv": (MATRICES | LINEAR_MATRICES | BOTH_MEASURES)[name], "hgnc.tsv": HGNC}
    assert_right(read_written(tmp_path, files, scale=scale).layer, scale)


STAR_TOTALS = "N_unmapped¦9¦9¦9\nN_multimapping¦7¦7¦7\nN_noFeature¦5¦30¦31\nN_ambiguous¦6¦1¦2\n"
# A file's name, its header, a gene's row, and the scales that it has.
TOOLS = {
    "htseq-count": ("{}.htseq.counts", "", "{e}.1¦{c}", ["counts"]),
    "htseq-count with names": ("{}_counts.txt", "", "{e}¦{g}¦{c}", ["counts"]),
    "GDC's older FPKM": ("{}.FPKM.txt", "", "{e}.1¦{t}", ["linear"]),
    "STAR": ("{}_ReadsPerGene.out.tab", STAR_TOTALS, "{e}¦{c}¦1¦2", ["counts"]),
    "featureCounts": ("{}.txt", FEATURE_COUNTS + "x.bam\n", "{g}¦1¦5¦9¦+¦5¦{c}", ["counts"]),
    "salmon": (
        "{}/quant.genes.sf",
        "Name¦Length¦EffectiveLength¦TPM¦NumReads\n",
        "{e}¦900¦750.5¦{t}¦{c}.000",
        ["counts", "linear"],
    ),
    "kallisto": (
        "{}/abundance.tsv",
        "target_id¦length¦eff_length¦est_counts¦tpm\n",
        "ENST0{n}.1|{e}.2|-|-|{g}-201|{g}|900|protein_coding|¦900¦750.5¦{c}¦{t}",
        ["counts", "linear"],
    ),
    "RSEM": (
        "{}.genes.results",
        "gene_id¦transcript_id(s)¦length¦effective_length¦expected_count¦TPM¦FPKM\n",
        "{e}_{g}¦ENST01,ENST02¦900.00¦750.50¦{c}.00¦{t}¦7.5",
        ["counts", "linear"],
    ),
    "StringTie": (
        "{}.gene_abund.tab",
        "Gene ID¦Gene Name¦Reference¦Strand¦Start¦End¦Coverage¦FPKM¦TPM\n",
        "MSTRG.{n}¦{g}¦1¦+¦5¦900¦3.5¦7.5¦{t}",
        ["linear"],
    ),
    "Cufflinks": (
        "{}/genes.fpkm_tracking",
        "tracking_id¦class_code¦gene_id¦gene_short_name¦locus¦length¦coverage¦FPKM¦FPKM_conf_lo"
        "¦FPKM_conf_hi¦FPKM_status\n",
        "XLOC_{n}¦-¦XLOC_{n}¦{g}¦1:5-900¦-¦-¦{t}¦0¦9¦OK",
        ["linear"],
    ),
    "GDC's miRNA layout": (
        "{}.txt",
        "miRNA_ID¦read_count¦reads_per_million_miRNA_mapped¦cross-mapped\n",
        "{g}¦{c}¦{t}¦N",
        ["counts", "linear"],
    ),
}


def tool_files(tool):
    name, header, row, _ = TOOLS[tool]
    return {f"out/{name.format(s)}": header + lines(row, s) for s in COUNTS}


@pytest.mark.parametrize(("tool", "scale"), [(t, s) for t in TOOLS for s in TOOLS[t][3]])
def test_a_folder_of_a_tools_files_is_a_cohort(tool, scale, tmp_path):
    others = ["MANIFEST.txt", "T1.txt.summary", "T1_Log.final.out", "T1/logs/a.txt", ".x.txt"]
    files = tool_files(tool) | {f"out/{name}": "no values" for name in others} | {"hgnc.tsv": HGNC}
    assert_right(read_written(tmp_path, files, expression="out", scale=scale).layer, scale)


@pytest.mark.parametrize("tool", sorted(set(TOOLS) - {"featureCounts"}))
def test_one_such_file_is_no_cohort_but_can_be_predicted(tool, tmp_path):
    files, scale = tool_files(tool), TOOLS[tool][3][0]
    with pytest.raises(InputError, match="one sample"):
        read_written(tmp_path, files, expression=min(files), scale=scale)
    alone = read_new_samples([tmp_path / min(files)], scale, NONE).expression
    together = read_new_samples([tmp_path / "out"], scale, NONE).expression
    pd.testing.assert_frame_equal(alone, together[["N1"]])


def test_salmons_transcripts_add_up_through_a_table_without_a_header(tmp_path):
    header = "Name¦Length¦EffectiveLength¦TPM¦NumReads\n"
    files = {"tx2gene.tsv": lines("ENST1{n}¦{e}¦{g}") + lines("ENST2{n}¦{e}¦{g}")}
    for sample in COUNTS:
        rows = lines("ENST1{n}.4¦9¦7¦{t}¦{c}", sample) + lines("ENST2{n}.1¦9¦7¦{t}¦{c}", sample)
        files |= {f"out/{sample}/quant.sf": header + rows, f"out/{sample}/aux/ambig.tsv": "1¦2"}
    cohort = {"expression": "out", "annotation": "tx2gene.tsv"}
    pd.testing.assert_frame_equal(read_written(tmp_path, files, **cohort).layer.counts, 2 * COUNTS)
    linear = read_written(tmp_path, files, scale="linear", **cohort).layer.expression
    pd.testing.assert_frame_equal(linear, np.log2(2 * TPM + 1))


def test_gdcs_sample_sheet_names_the_files_their_patients_and_tissue(tmp_path):
    files = {
        f"gdc/u{s}/x{s}x.htseq.counts.gz": gzip.compress(lines("{g}\t{c}", s).encode())
        for s in COUNTS
    }
    files["gdc/list.tsv"] = (
        "File ID¦File Name¦Project ID¦Case ID¦Sample ID¦Sample Type\n"
        "uT2¦xT2x.htseq.counts.gz¦P¦C-2, C-2¦T2¦Primary Tumor\n"
        "uN1¦xN1x.htseq.counts.gz¦P¦C-1¦N1¦Solid Tissue Normal\n"
        "uT1¦xT1x.htseq.counts.gz¦P¦C-1¦T1¦Primary Tumor\n"
    )
    cohort = read_written(tmp_path, files, expression="gdc", samples="gdc/list.tsv")
    assert_right(cohort.layer, "counts")
    assert cohort.samples["patient"].tolist() == ["C-1", "C-1", "C-2"]
    assert cohort.samples["tissue"].tolist() == ["normal", "tumor", "tumor"]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        (["N1", "T1", "T10"], ["N1", "T1", "T10"]),
        (["b/N1_S1.bam", "b/T1_S2.bam", "b/T10_S3.bam"], None),
        (["N1_S1.bam", "T1_S2.bam", "T10_S3.bam"], None),
    ],
)
def test_bam_paths_meet_the_names_in_a_sheet(listed, expected, tmp_path):
    matrix = "Geneid¦b/N1_S1.bam¦b/T1_S2.bam¦b/T10_S3.bam\n" + lines("{g}¦" + C)
    sheet = "sample,kind\n" + "".join(f"{name},k{n}\n" for n, name in enumerate(listed))
    cohort = read_written(tmp_path, {"m.tsv": matrix, "s.csv": sheet}, samples="s.csv")
    assert cohort.samples.loc[expected or listed, "kind"].tolist() == ["k0", "k1", "k2"]
    assert cohort.layer.counts.loc["EGFR", listed].tolist() == [12, 55, 61]


def test_a_file_that_lacks_genes_is_a_caution(tmp_path, said):
    files = tool_files("htseq-count")
    files["out/T1.htseq.counts"] = files["out/T1.htseq.counts"].rsplit("\n", 2)[0]
    assert len(read_written(tmp_path, files, expression="out").layer.counts) == 3
    assert "Of 4, T1 has 3" in said()


def workbook(change=lambda sheet: None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["gene", *COUNTS], *COUNTS.itertuples()):
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def format_far_blanks(sheet):
    sheet["XFD1"].fill = sheet["A1048576"].fill = PatternFill("solid", fgColor="FF0000")


@pytest.mark.parametrize(
    "content",
    [
        (Path(__file__).parent / "counts.xls").read_bytes(),
        "gene¦N1¦T1¦T2\n" + lines("{g}¦" + C),
        gzip.compress(workbook()),
        workbook(format_far_blanks),
    ],
    ids=["Excel 97", "text", "gzipped xlsx", "far blanks"],
)
def test_whatever_is_named_xls(content, tmp_path):
    assert_right(read_written(tmp_path, {"m.xls": content}, expression="m.xls").layer, "counts")


@pytest.mark.parametrize(
    ("text", "scale", "message"),
    [
        (lines("{g}¦" + C), "counts", "header is missing"),
        ("N1¦T1¦T2\n" + lines(C), "counts", "first column holds values"),
        ("Length¦TPM¦NumReads\n" + lines("90{n}¦{tN1}¦{N1}"), "counts", "no column of genes"),
        (long("", "{s}¦{g}¦{c}"), "counts", "header is missing"),
        (lines("{z}¦" + T), "linear", "header is missing"),
        ("#1.2\n5¦3\nName¦Description¦N1¦T1¦T2\n" + lines("{g}¦na¦" + C), "counts", "promises 5"),
        ("#1.2\n4¦2\nName¦Description¦N1¦T1¦T2\n" + lines("{g}¦na¦" + C), "counts", "second line"),
        ("gene¦N1_FPKM¦T1_FPKM¦T2_FPKM\n" + lines("{g}¦" + T), "counts", "scale to linear"),
        (long("who¦gene¦n", "{s}¦{g}¦{c}"), "counts", "long table"),
        (long("sample¦gene¦raw¦norm", "{s}¦{g}¦{c}¦{t}"), "counts", "long table"),
        ("gene¦A¦pA¦B\n" + lines("{g}¦{tN1}¦0.0{n}1¦{tT2}"), "linear", "two scales: pA"),
        ("gene¦A¦B\n" + lines("{g}¦8.{n}¦-0.{n}1"), "log2", "two scales: B have values centred"),
        ("gene;A;B\nTP53;1.200;55\nMYC;17;2.345\n", "counts", "decimal point or a thousands"),
    ],
)
def test_refusals(text, scale, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_written(tmp_path, {"m.tsv": text}, scale=scale)


def test_samples_may_be_named_by_numbers(tmp_path):
    layer = read_written(tmp_path, {"m.tsv": "gene¦101¦102¦103\n" + lines("{g}¦" + C)}).layer
    assert layer.counts.loc["EGFR"].to_dict() == {"101": 12, "102": 55, "103": 61}


def test_a_sample_is_not_renamed_for_looking_like_a_measure(tmp_path):
    layer = read_written(tmp_path, {"m.tsv": "gene¦CoV_1¦CoV_2¦Mock\n" + lines("{g}¦" + C)}).layer
    assert list(layer.counts) == ["CoV_1", "CoV_2", "Mock"]


def test_an_odd_name_among_accessions_is_a_caution(tmp_path, said):
    read_written(tmp_path, {"m.tsv": "gene¦score¦GSM1¦GSM2\n" + lines("{g}¦" + C)})
    assert "score count as samples" in said()


def test_an_outcome_among_the_genes_is_dropped(tmp_path, said):
    table = COUNTS.T.assign(OS=[0, 1, 1], age=[50, 60, 70])
    assert_right(read_written(tmp_path, {"m.tsv": table.to_csv()}).layer, "counts")
    assert "OS, age" in said()


@pytest.mark.parametrize("largest", [30, 5000])
def test_one_zero_changes_no_other_value(largest, tmp_path):
    """Small ratios take log2(x), and sequencing values log2(x + 1)."""
    values = np.geomspace(0.01, largest, 40)[:, None] * [1, 1.1, 1.2]
    table = pd.DataFrame(values, [f"G{n:02}" for n in range(40)], list(COUNTS))
    expected = np.log2(table if largest == 30 else table + 1)
    table.iloc[20, 1] = 0
    found = read_written(tmp_path, {"m.tsv": table.to_csv()}, scale="linear").layer.expression
    pd.testing.assert_frame_equal(found.drop("G20"), expected.drop("G20"))
    assert found.at["G20", "T1"] == pytest.approx(np.log2(0.011) if largest == 30 else 0)


def test_unlogged_ratios_have_a_scale_of_their_own(tmp_path):
    files = {"m.tsv": (TPM / 1000).to_csv()}
    with pytest.raises(InputError, match="or to intensity"):
        read_written(tmp_path, files, scale="linear")
    found = read_written(tmp_path, files, scale="intensity").layer.expression
    pd.testing.assert_frame_equal(found, np.log2(TPM / 1000))


@pytest.mark.parametrize("scale", ["counts", "linear", "intensity"])
def test_new_samples_do_not_depend_on_their_neighbours(scale, tmp_path):
    table = pd.concat([COUNTS, COUNTS.iloc[:1] + 7])
    table.iloc[1, 0] = table.iloc[4, 1] = np.nan
    write_files(tmp_path, {"all": table.to_csv()} | {s: table[[s]].to_csv() for s in table})
    together = read_new_samples([tmp_path / "all"], scale, NONE).expression
    apart = read_new_samples([tmp_path / sample for sample in table], scale, NONE).expression
    pd.testing.assert_frame_equal(together, apart)
    assert np.isnan(together.at["EGFR", "N1"])


def test_new_samples_from_a_series_matrix(tmp_path):
    files = {"s.txt": series_matrix(TPM.rename("{}_at".format), [])}
    write_files(tmp_path, files | {"a.tsv": "ID¦Symbol\n" + lines("{g}_at¦{g}")})
    layer = read_new_samples([tmp_path / "s.txt"], "linear", NONE, tmp_path / "a.tsv")
    pd.testing.assert_frame_equal(layer.expression, np.log2(TPM))


@pytest.mark.parametrize("odd_line", [0, 7, 19])
def test_blocks_and_single_rows_give_one_matrix(odd_line, tmp_path, monkeypatch):
    monkeypatch.setattr(cells, "BLOCK_CELLS", 0)
    monkeypatch.setattr(cells, "FEWEST_BLOCK_LINES", 3)
    table = pd.DataFrame(np.arange(40.0).reshape(20, 2), columns=["a", "b"]).rename("G{}".format)
    rows = table.to_csv(header=False).splitlines()
    rows[odd_line] = rows[odd_line].replace(",", ', "', 1).replace(".0,", '.0",', 1)
    write_files(tmp_path, {"m": "\n".join(["gene,a,b", *rows])})
    pd.testing.assert_frame_equal(read_matrix(tmp_path / "m", "log2").values, table)


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MAX_BYTES", gzip.compress(b"gene\ta\n" + b"x\t1\n" * 5000), "GiB unpacked"),
        ("MAX_LINES", b"gene\ta\n" + b"\n" * 5000, "over 100 lines"),
        (
            "MAX_VALUES",
            pd.DataFrame(np.ones((60, 2))).rename(columns=str).to_parquet(),
            "100 values",
        ),
        ("MAX_TEXT_CELLS", workbook(lambda sheet: sheet.cell(90, 9, "x")), "over 100 cells"),
    ],
    ids=["bytes", "lines", "values", "cells"],
)
def test_limits(limit, content, message, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(InputError, match=message):
        read_written(tmp_path, {"m.tsv": content})


def test_a_value_in_a_sheets_far_corner_is_refused(tmp_path):
    content = workbook(lambda sheet: sheet.cell(1048576, 16384, "x"))
    with pytest.raises(InputError, match="copy the table alone"):
        read_written(tmp_path, {"m.tsv": content})
