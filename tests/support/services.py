"""A server on loopback with simulated data in the real services' paths and layouts."""

import gzip
import threading
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import numpy as np
import pandas as pd

from hubsieve.example import simulation

SERVICES = ("xena_tcga", "xena_gdc", "geo_ftp", "geo_web", "string", "msigdb", "enrichr", "hgnc")
GENES = simulation.GENES[:160]
OLD_NAME = {"SIMHUB01": "OLDHUB1"}  # The TCGA hub and the arrays use a previous symbol.
PROJECTS = (
    *("LUAD", "LUSC", "STAD", "COAD", "THCA", "LIHC", "ACC", "BLCA", "BRCA", "CESC", "CHOL"),
    *("DLBC", "ESCA", "GBM", "HNSC", "KICH", "KIRC", "KIRP", "LAML", "LGG", "MESO", "OV", "PAAD"),
    *("PCPG", "PRAD", "READ", "SARC", "SKCM", "TGCT", "THYM", "UCEC", "UCS", "UVM"),
)
FEW_NORMALS = dict.fromkeys(("ACC", "DLBC", "LAML", "LGG", "MESO", "OV", "TGCT", "UCS", "UVM"), 0)
FEW_NORMALS |= {"SKCM": 1, "SARC": 2, "THYM": 2, "CESC": 3, "PCPG": 3, "PAAD": 4, "GBM": 5}
NO_STAGE = (
    "CESC",
    "DLBC",
    "GBM",
    "LAML",
    "LGG",
    "OV",
    "PCPG",
    "PRAD",
    "SARC",
    "THYM",
    "UCEC",
    "UCS",
)
FEW_DEATHS = ("DLBC", "KICH", "PCPG", "PRAD", "TGCT", "THYM")
NO_ENDPOINTS = {"LAML": ("DSS", "DFI", "PFI"), **dict.fromkeys(("SKCM", "THYM", "UVM"), ("DFI",))}
ON_GENOME_ANALYZER = dict.fromkeys(("BRCA", "KIRC", "COAD", "LUSC", "UCEC", "LUAD"), 8) | {
    "LAML": 99
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        self.server.requests.append(path)
        body, fault = self.server.files.get(path), None
        if self.server.faults[path]:
            fault = self.server.faults[path].pop(0)
        if fault == "html":
            return self.answer(200, b"<!DOCTYPE html><html><body>Are you a robot?</body></html>")
        if fault == "redirect":
            self.server.files["/moved"] = body
            return self.answer(302, b"", Location="/moved")
        if fault == "cut":
            return self.answer(200, body[: len(body) // 2], length=len(body))
        if isinstance(fault, tuple):
            return self.answer(fault[0], b"", **{"Retry-After": fault[1]})
        if fault:
            return self.answer(fault, b"", **({"Retry-After": "1"} if fault == 429 else {}))
        if body is None:
            return self.answer(403 if path.startswith("/xena") else 404, b"<Error/>")
        return self.answer(200, body)

    def answer(self, status, body, length=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length or len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.faults, server.requests = dict(files), defaultdict(list), []
    base = f"http://127.0.0.1:{server.server_port}"
    server.services = {name: f"{base}/{name}" for name in SERVICES} | {"retry_seconds": 0.01}
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def tsv(table, corner=None):
    return table.to_csv(sep="\t", index=corner is not None, index_label=corner).encode()


def ensembl(gene):
    return f"ENSG{GENES.index(gene) + 1:011}"


def tcga_samples(project, number, cohort):
    """Barcodes for a simulated cohort's samples, without those that the project lacks."""
    patients = pd.Series([f"TCGA-{number:02}-{name[-4:]}" for name in cohort.samples["patient"]])
    kinds = np.where(cohort.samples["tissue"] == "tumor", "03" if project == "LAML" else "01", "11")
    if project == "SKCM":
        kinds[6:24] = "06"
    ids = patients + "-" + kinds
    normals = FEW_NORMALS.get(project, 8)
    return pd.DataFrame({"sample": ids, "_PATIENT": patients})[: 24 + normals]


def tcga_project(project, number):
    """Each project raises its own markers, and lacks what the real one lacks."""
    cohort = simulation.simulate_cohort(project, number, tumours=24, normals=8)
    samples = tcga_samples(project, number, cohort)
    ids, count = samples["sample"].tolist(), len(samples)
    log2 = cohort.log2.loc[GENES].iloc[:, :count].set_axis(ids, axis=1)
    log2.iloc[100 + 10 * (number % 6) : 110 + 10 * (number % 6)] += 4
    outcome = cohort.survival.iloc[np.arange(count) % 24]
    survival = samples.copy()
    for endpoint in ("OS", "DSS", "DFI", "PFI"):
        survival[[endpoint, f"{endpoint}.time"]] = outcome[["OS", "OS.time"]].to_numpy()
    if project in FEW_DEATHS:
        survival[["OS", "DSS"]] = np.outer(np.arange(count) % 24 < 2, [1, 1])
    for endpoint in NO_ENDPOINTS.get(project, ()):
        survival[[endpoint, f"{endpoint}.time"]] = ""
    stages = np.resize(["Stage I", "Stage IIA", "Stage IIB", "Stage IIIA", "Stage IV", ""], count)
    ages = cohort.samples["age"][:count]
    clinical = samples.rename(columns={"sample": "sampleID"}).assign(
        gender="FEMALE", age_at_initial_pathologic_diagnosis=ages, pathologic_stage=stages
    )
    gdc_clinical = pd.DataFrame(
        {
            "sample": samples["sample"] + "A",
            "submitter_id": samples["_PATIENT"],
            "gender.demographic": "female",
            "age_at_index.demographic": ages,
            "ajcc_pathologic_stage.diagnoses": stages,
            "notes.annotations": 'Free text with a "quote",\ta tab and\na line break',
        }
    )
    if project in NO_STAGE:
        del clinical["pathologic_stage"], gdc_clinical["ajcc_pathologic_stage.diagnoses"]
    mirna = np.log2(cohort.mirna + 1).round(3).iloc[:, :count].set_axis(ids, axis=1).iloc[:, 2:]
    counts = (2**log2).round().rename(index=lambda gene: f"{ensembl(gene)}.7")
    vials = {name: f"{name}A" for name in ids}
    tcga = f"/xena_tcga/download/TCGA.{project}.sampleMap"
    gdc = f"/xena_gdc/download/TCGA-{project}"
    gdc_survival = survival[["sample", "OS.time", "OS", "_PATIENT"]].replace(vials)
    files = {
        f"{tcga}/HiSeqV2.gz": tsv(log2.rename(index=OLD_NAME), "sample"),
        f"{tcga}/{project}_clinicalMatrix": tsv(clinical),
        f"/xena_tcga/download/survival/{project}_survival.txt": tsv(survival.assign(Redaction="")),
        f"{gdc}.star_counts.tsv.gz": tsv(
            np.log2(counts + 1).round(6).rename(columns=vials), "Ensembl_ID"
        ),
        f"{gdc}.mirna.tsv.gz": tsv(mirna.rename(columns=vials), "miRNA_ID"),
        f"{gdc}.survival.tsv.gz": tsv(gdc_survival),
        f"{gdc}.clinical.tsv.gz": tsv(gdc_clinical.iloc[::-1]),
    }
    older = ON_GENOME_ANALYZER.get(project, 0)
    if older:  # With another offset, one miRNA fewer, and one sample that is on both.
        files[f"{tcga}/miRNA_GA_gene.gz"] = tsv(mirna.iloc[:-1, : older + 1] + 1, "sample")
    if older < mirna.shape[1]:
        files[f"{tcga}/miRNA_HiSeq_gene.gz"] = tsv(mirna.iloc[:, older:], "sample")
    return {p: gzip.compress(body) if p.endswith(".gz") else body for p, body in files.items()}


def every_project():
    """All 33 TCGA projects, to add to `every_file()`."""
    files = {}
    for number, project in enumerate(PROJECTS):
        files |= tcga_project(project, number)
    return files


def series_matrix(values, fields, platform="GPL570"):
    """`fields` is a list of (key, one cell per sample)."""

    def line(key, cells):
        return "\t".join([key, *(f'"{cell}"' for cell in cells)])

    ids = list(values.columns)
    fields = [("geo_accession", ids), ("platform_id", [platform] * len(ids)), *fields]
    lines = ['!Series_title\t"Simulated"', "", *(line(f"!Sample_{k}", v) for k, v in fields)]
    lines += ["!series_matrix_table_begin", line('"ID_REF"', ids)]
    lines += [f'"{probe}"\t' + "\t".join(map(str, row)) for probe, row in values.iterrows()]
    return "\n".join([*lines, "!series_matrix_table_end", ""]).encode()


def geo_series(accession, number, name=None, linear=False):
    cohort = simulation.simulate_cohort(accession, 10 + number, tumours=10, normals=8)
    values = cohort.log2.loc[GENES].rename(index=lambda gene: f"{GENES.index(gene)}_at")
    values.columns = [f"GSM{number}{n:03}" for n in range(values.shape[1])]
    words = {"tumor": "resected liver tumor", "normal": "resected non-tumor liver tissue"}
    tissue = cohort.samples["tissue"].map(words)
    source = cohort.samples["tissue"].map({"tumor": "HCC", "normal": "adjacent non-tumor liver"})
    kinds = cohort.samples["tissue"].map({"tumor": "HCC", "normal": "non-tumor"})
    patients = cohort.samples["patient"].str[-3:].astype(int)
    titles = [
        f"{['major', 'minor'][patient % 2]} {kind}{(patient + 1) // 2}"
        for patient, kind in zip(patients, kinds, strict=True)
    ]
    fields = [("title", titles), ("source_name_ch1", source)]
    fields += [("characteristics_ch1", "tissue: " + tissue)]
    folder = f"/geo_ftp/geo/series/{accession[:-3]}nnn/{accession}/matrix"
    body = series_matrix((2**values).round(2) if linear else values, fields)
    return {f"{folder}/{name or accession}_series_matrix.txt.gz": gzip.compress(body)}


def platform_table(column):
    rows = [f"{n}_at\ta gene\t{OLD_NAME.get(gene, gene)}" for n, gene in enumerate(GENES)]
    lines = ["^Annotation", "!Annotation_platform = GPL570", "#ID = the probe"]
    lines += [
        "!platform_table_begin",
        f"ID\tGene title\t{column}",
        *rows,
        "!platform_table_end",
        "",
    ]
    return "\n".join(lines).encode()


def references():
    edges = simulation.simulate_interactions().query("gene1 in @GENES and gene2 in @GENES")
    protein = {gene: f"9606.ENSP{number:011}" for number, gene in enumerate(GENES)}
    links = ["protein1 protein2 combined_score"]
    for first, second, score in edges.itertuples(index=False):
        links += [
            f"{protein[a]} {protein[b]} {score}" for a, b in ((first, second), (second, first))
        ]
    info = ["#string_protein_id\tpreferred_name\tprotein_size\tannotation"]
    info += [f'{name}\t{gene}\t100\t"An unclosed quote' for gene, name in protein.items()]
    sets = simulation.simulate_gene_sets()
    gmt = "".join("\t".join([term, "simulated", *genes]) + "\n" for term, genes in sets.items())
    enrichr = "".join(f"{t}\t\t" + "".join(f"{g},1.0\t" for g in s) + "\n" for t, s in sets.items())
    hgnc = pd.DataFrame({"hgnc_id": "HGNC:1", "symbol": GENES, "alias_symbol": ""}).assign(
        prev_symbol=[OLD_NAME.get(gene, "") for gene in GENES],
        entrez_id=range(1, len(GENES) + 1),
        ensembl_gene_id=list(map(ensembl, GENES)),
    )
    probemap = pd.DataFrame(
        {"id": [f"{ensembl(g)}.7" for g in GENES], "gene": GENES, "chrom": "chr1"}
    )
    collections = (
        "c5.go.bp",
        "c5.go.cc",
        "c5.go.mf",
        "h.all",
        "c2.cp.reactome",
        "c2.cp.kegg_legacy",
    )
    return {
        **{
            f"/string/download/protein.{kind}.v12.0/9606.protein.{kind}.v12.0.txt.gz": (
                gzip.compress("\n".join([*lines, ""]).encode())
            )
            for kind, lines in (("links", links), ("info", info))
        },
        **{
            f"/msigdb/gsea-msigdb/msigdb/release/2026.1.Hs/{name}.v2026.1.Hs.symbols.gmt": (
                gmt.encode()
            )
            for name in collections
        },
        "/enrichr/Enrichr/geneSetLibrary?mode=text&libraryName=KEGG_2021_Human": enrichr.encode(),
        "/hgnc/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt": tsv(hgnc),
        "/xena_gdc/download/gencode.v36.annotation.gtf.gene.probemap": tsv(probemap),
        "/geo_ftp/geo/platforms/GPLnnn/GPL570/annot/GPL570.annot.gz": gzip.compress(
            platform_table("Gene symbol")
        ),
    }


def sequencing_series():
    """GSE900: an empty matrix, and NCBI's counts, which lack one sample."""
    cohort = simulation.simulate_cohort("GSE900", 30, tumours=8, normals=6)
    counts = cohort.counts.loc[GENES].set_axis(range(1, len(GENES) + 1))
    counts.columns = [f"GSM9{n:03}" for n in range(counts.shape[1])]
    fields = [("characteristics_ch1", "tissue: " + cohort.samples["tissue"])]
    query = "/geo_web/geo/download/?type=rnaseq_counts"
    files = {
        "/geo_ftp/geo/series/GSEnnn/GSE900/matrix/GSE900_series_matrix.txt.gz": series_matrix(
            counts[:0], fields, "GPL24676"
        ),
        f"{query}&acc=GSE900&format=file&file=GSE900_raw_counts_GRCh38.p13_NCBI.tsv.gz": tsv(
            counts.iloc[:, :0:-1], "GeneID"
        ),
    }
    return {path: gzip.compress(body) for path, body in files.items()}


def every_file():
    files = references() | sequencing_series()
    for number, project in enumerate(PROJECTS[:6]):
        files |= tcga_project(project, number)
    for number, accession in enumerate(("GSE41804", "GSE69715", "GSE98383", "GSE107170"), start=1):
        files |= geo_series(accession, number, linear=number == 2)
    files |= geo_series("GSE90653", 5, "GSE90653-GPL570")
    index = "".join(
        f'<a href="GSE90653-{p}_series_matrix.txt.gz">x</a>' for p in ("GPL570", "GPL6801")
    )
    return files | {"/geo_ftp/geo/series/GSE90nnn/GSE90653/matrix/": f"<html>{index}".encode()}
