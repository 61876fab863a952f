"""Which columns describe a gene, and which of those name it."""

import re
from collections.abc import Iterable

from hubsieve.files.layouts.layout import GeneColumns, Preview
from hubsieve.files.rows import plain
from hubsieve.messages import InputError

SYMBOL_COLUMNS = (
    *("genesymbol", "hugosymbol", "hgncsymbol", "prgenesymbol", "symbol", "genesymbols"),
    *("officialgenesymbol", "officialsymbol", "externalgenename", "associatedgenename"),
    *("geneshortname", "genename", "ilmngene", "gene", "genes"),
)
ENTREZ_COLUMNS = re.compile(r"(entrez|ncbi)(gene)?(id)?|(pr)?geneid|locuslink(id)?")
SUBJECT = "ensembl|entrez|ncbi|hgnc|refseq|unigene|gene|transcript|probe|probeset|chr|chrom(osome)?"
QUALIFIER = "pr|tx|exon|feature|merged|eff|effective|mirna|target|tracking"
PROPERTY = "ids?|names?|symbol|biotype|description|start|end|stop|strand|length|len|width|position"
ANNOTATION = re.compile(
    rf"({SUBJECT})+|({SUBJECT}|{QUALIFIER})*({PROPERTY})+|({SUBJECT}|tx)+(type|version|size|gc)"
    r"|idref|seqnames?|locus|(start|end|stop)(pos|bp)|gi|taxid|arrayaddressid|percentgc"
    r"|locusid|copies|coverage|(tf|gene)?family|cytoband"
    r"|(percentagegene)?gc(content|percent)|(num|n)(exons|transcripts|probes)"
)
# What differential expression and spreadsheets add to a table of samples.
STATISTIC = re.compile(
    r".*(foldchange|logfc|log2fc|padj|adjpval|qvalue|pvalues?|pval\d*)|fdr|fc|basemean|lfcse|stat"
    r"|logcpm|aveexpr|mean|average|median|sd|stdev|variance|sum|(grand)?total|row(means?|sums?)"
)
ARRAY_QUALITY = re.compile(r".*(detection|beadstderr|beadstdev|nbeads|narrays|arraystdev).*")
# Names that could be a sample's or a gene's, unless they stand beside the first.
COMPANIONS = {"logfc": {"t", "b", "f", "lr"}, "length": {"gc"}}
COORDINATE = re.compile(r"\w*(start|end|strand|length|chr|chromosome)")
ROW_NUMBERS = {"", "unnamed0", "x", "index", "no", "row", "1"}
ENSEMBL_GENE = re.compile(r"ENS[A-Z]*G\d+[\d._]*(PAR_Y)?", re.IGNORECASE)
OPAQUE_ID = re.compile(r"ENS[A-Z]*[GT]\d+.*|\d+|.*_[as]t|ILMN_\d+|A_\d+_P\d+")


def value_columns(table: Preview, start: int = 1) -> list[int]:
    """The columns of numbers that neither describe the gene nor sum up the samples."""
    names = [plain(name) for name in table.header]
    companions = {name for key, group in COMPANIONS.items() if key in names for name in group}
    return [
        index
        for index in range(start, len(names))
        if not (index in table.texts or is_annotation(names[index]))
        and not (STATISTIC.fullmatch(names[index]) or names[index] in companions)
        and not ARRAY_QUALITY.fullmatch(names[index])
        and (table.header[index] or table.cells(index))
    ]


def is_annotation(name: str) -> bool:
    """`name` is plain."""
    return name in SYMBOL_COLUMNS or ANNOTATION.fullmatch(name) is not None


def gene_columns(table: Preview, candidates: Iterable[int]) -> GeneColumns:
    """Among `candidates`, the first of which is the row's own id unless it numbers the rows."""
    names = {index: plain(table.header[index]) for index in candidates}
    columns = [index for index, name in names.items() if not COORDINATE.fullmatch(name)]
    if not columns:
        raise InputError(f"{table.path} has no column of genes. Put their ids in the first.")
    numbered = names[columns[0]] in ROW_NUMBERS and all(map(str.isdigit, table.cells(columns[0])))
    if numbered and len(columns) > 1 and _holds_ids(table, columns[1], names[columns[1]]):
        del columns[0]
    ids = (
        index
        for index in columns
        if table.mostly(index, ENSEMBL_GENE.fullmatch)
        or (ENTREZ_COLUMNS.fullmatch(names[index]) and index not in table.texts)
    )
    symbols = [index for name in SYMBOL_COLUMNS for index in columns if names[index] == name]
    if table.mostly(columns[0], OPAQUE_ID.fullmatch):
        symbols += [index for index in columns[1:] if names[index] in ("description", "name")]
    usable = (i for i in symbols if table.holds_words(i) or not table.cells(i))
    named = (index for index in usable if not table.mostly(index, OPAQUE_ID.fullmatch))
    return GeneColumns(columns[0], next(named, None), next(ids, None))


def _holds_ids(table: Preview, column: int, name: str) -> bool:
    return table.holds_words(column) or ENTREZ_COLUMNS.fullmatch(name) is not None
