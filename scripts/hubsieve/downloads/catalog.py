"""Where each service keeps its files, and what each file must look like."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from hubsieve.settings.cohorts import XenaCohort
from hubsieve.settings.references import GeneSets, Interactions, Symbols

NCBI_BUILD = "GRCh38.p13"
TABLE = r"\A[^\n]*\t[^\n]*\n[^\n]*\t"


@dataclass(frozen=True)
class Download:
    name: str  # Its place in the cache.
    service: str  # A key of the config's `services`.
    paths: tuple[str, ...]  # Below the service's base URL; the next is tried if there is none.
    start: str = TABLE  # A pattern that the beginning must hold.
    end: str = ""  # Text that the end must hold.
    even: bool = True  # Whether the last line has as many cells as the first.


def xena(cohort: XenaCohort, role: str) -> Download:
    project, hub = cohort.project, cohort.hub
    if role.startswith("mirna") and cohort.mirna:
        hub = cohort.mirna.hub or hub
    folder = f"TCGA.{project}.sampleMap"
    dataset = {
        "tcga": {
            "expression": f"{folder}/{cohort.rna_dataset}.gz",
            "mirna": f"{folder}/miRNA_HiSeq_gene.gz",
            "mirna_ga": f"{folder}/miRNA_GA_gene.gz",
            "samples": f"{folder}/{project}_clinicalMatrix",
            "survival": f"survival/{project}_survival.txt",
        },
        "gdc": {
            "expression": f"TCGA-{project}.{cohort.rna_dataset}.tsv.gz",
            "mirna": f"TCGA-{project}.mirna.tsv.gz",
            "samples": f"TCGA-{project}.clinical.tsv.gz",
            "survival": f"TCGA-{project}.survival.tsv.gz",
            "annotation": "gencode.v36.annotation.gtf.gene.probemap",
        },
    }[hub][role]
    other = dataset.removesuffix(".gz") if dataset.endswith(".gz") else f"{dataset}.gz"
    paths = tuple(f"download/{quote(name, safe='')}" for name in (dataset, other))
    quoted = (hub, role) == ("gdc", "samples")  # Its cells may hold tabs and line breaks.
    return Download(f"xena/{hub}/{dataset}", f"xena_{hub}", paths, even=not quoted)


def geo_folder(accession: str) -> str:
    kind = "series" if accession.startswith("GSE") else "platforms"
    return f"geo/{kind}/{re.sub(r'[0-9]{1,3}$', 'nnn', accession)}/{accession}"


def geo_series(accession: str, platform: str | None) -> Download:
    stems = [f"{accession}-{platform}", accession] if platform else [accession]
    names = [f"{stem}_series_matrix.txt.gz" for stem in stems]
    paths = tuple(f"{geo_folder(accession)}/matrix/{name}" for name in names)
    end = "!series_matrix_table_end"
    return Download(f"geo/{names[0]}", "geo_ftp", paths, "!Series_", end, even=False)


def geo_platform(platform: str, curated: bool) -> Download:
    marks = (r"(?m)^[\^!]", "!platform_table_end", False)
    if curated:
        path = f"{geo_folder(platform)}/annot/{platform}.annot.gz"
        return Download(f"geo/{platform}.annot.gz", "geo_ftp", (path,), *marks)
    path = f"geo/query/acc.cgi?targ=self&acc={platform}&form=text&view=full"
    return Download(f"geo/{platform}.soft", "geo_web", (path,), *marks)


def ncbi_counts(accession: str | None) -> Download:
    """A series' counts, or with no accession the table of the genes in them."""
    name = f"{accession}_raw_counts_{NCBI_BUILD}_NCBI" if accession else f"Human.{NCBI_BUILD}.annot"
    series = f"&acc={accession}" if accession else ""
    path = f"geo/download/?type=rnaseq_counts{series}&format=file&file={name}.tsv.gz"
    return Download(f"geo/{name}.tsv.gz", "geo_web", (path,), r"\AGeneID\t")


def string(settings: Interactions, role: str) -> Download:
    links = "protein.physical.links" if settings.physical else "protein.links"
    kind, start = {
        "file": (links, r"\Aprotein1 protein2"),
        "info": ("protein.info", r"\A\S+\tpreferred_name"),
    }[role]
    release = f"{kind}.v{settings.version}"
    name = f"9606.{release}.txt.gz"
    return Download(f"string/{name}", "string", (f"download/{release}/{name}",), start)


def gene_sets(settings: GeneSets) -> Download:
    start = r"\A[^\t\n]+\t[^\t\n]*\t\S"
    if settings.source == "enrichr":
        path = f"Enrichr/geneSetLibrary?mode=text&libraryName={settings.library}"
        return Download(f"enrichr/{settings.library}.gmt", "enrichr", (path,), start, even=False)
    name = f"{settings.collection}.v{settings.release}.symbols.gmt"
    path = f"gsea-msigdb/msigdb/release/{settings.release}/{name}"
    return Download(f"msigdb/{name}", "msigdb", (path,), start, even=False)


def hgnc(settings: Symbols) -> Download:
    name, folder = "hgnc_complete_set", "public-download-files/hgnc/tsv/tsv"
    if release := settings.release:
        name, folder = (
            f"{name}_{release}",
            "public-download-files/hgnc/archive/archive/quarterly/tsv",
        )
    paths = (f"{folder}/{name}.txt", f"{folder}/{name}.tsv")
    return Download(f"hgnc/{name}.txt", "hgnc", paths, r"\A[^\n]*\bprev_symbol\b")
