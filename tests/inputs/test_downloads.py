import gzip
import hashlib
import os
import time
from email.utils import formatdate

import pandas as pd
import pytest

from hubsieve.cohorts.cohort import read_cohort
from hubsieve.cohorts.follow_up import outcomes
from hubsieve.cohorts.mirna import read_mirna
from hubsieve.downloads import catalog
from hubsieve.downloads.cache import TRIES, Cache
from hubsieve.downloads.record import origin
from hubsieve.downloads.roles import fetch_role
from hubsieve.messages import InputError
from hubsieve.references.hgnc import read_hgnc
from hubsieve.settings.references import Services, Symbols
from hubsieve.workflow.configuration import read_yaml, resolve
from hubsieve.workflow.input_files import InputFiles
from hubsieve.workflow.locations import ROOT
from support.data import cohort_settings
from support.services import GENES, platform_table, tcga_project, tsv

NONE = pd.DataFrame()
SERIES = catalog.geo_series("GSE41804", None)
SERIES_PATH = "/geo_ftp/geo/series/GSE41nnn/GSE41804/matrix/GSE41804_series_matrix.txt.gz"


@pytest.fixture
def cache(server, tmp_path):
    return Cache(tmp_path, Services(**server.services))


def cached(cache):
    return [path for path in cache.folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


@pytest.mark.parametrize("faults", [[], ["redirect"], ["cut", 503], [403, 403], [429]])
def test_passing_faults_end_in_the_whole_file_with_its_record(faults, server, cache):
    server.faults[SERIES_PATH] = list(faults)
    started, body = time.monotonic(), server.files[SERIES_PATH]
    path = cache.fetch(SERIES)
    assert path.read_bytes() == body
    assert origin(path)["sha256"] == hashlib.sha256(body).hexdigest()
    assert origin(path)["url"].endswith(SERIES_PATH)
    assert 429 not in faults or time.monotonic() - started >= 1  # Retry-After is obeyed.


@pytest.mark.parametrize(
    ("faults", "message", "requests"),
    [
        (["html"], "is a web page", 1),  # A CAPTCHA with a success status.
        ([404], "There is no file", 1),
        ([403] * 9, "failed 5 times", TRIES),
        (["cut"] * 9, "failed 5 times", TRIES),
        ([500] * 9, "failed 5 times", TRIES),
    ],
)
def test_lasting_faults_cache_nothing_and_name_the_url_and_the_mend(
    faults, message, requests, server, cache
):
    server.faults[SERIES_PATH] = list(faults)
    with pytest.raises(InputError, match=message) as error:
        cache.fetch(SERIES)
    assert SERIES_PATH in str(error.value)
    assert f"save it as {cache.folder / SERIES.name}" in str(error.value)
    assert (cached(cache), len(server.requests)) == ([], requests)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: body[:-30],
        lambda body: gzip.compress(gzip.decompress(body)[:150]),
        lambda body: gzip.compress(gzip.decompress(body)[:-500]),
    ],
)
def test_a_file_that_the_server_holds_cut_off_is_not_kept(spoil, server, cache):
    """Cut off in the gzip stream, before the table, or inside it."""
    server.files[SERIES_PATH] = spoil(server.files[SERIES_PATH])
    with pytest.raises(InputError, match="cut off"):
        cache.fetch(SERIES)
    assert cached(cache) == []


def test_a_pinned_checksum_holds_for_downloads_and_for_the_cache(server, cache):
    with pytest.raises(InputError, match="the config pins"):
        cache.fetch(SERIES, "0" * 64)
    assert cached(cache) == []
    path = cache.fetch(SERIES, hashlib.sha256(server.files[SERIES_PATH]).hexdigest())
    with pytest.raises(InputError, match="the config pins"):
        cache.fetch(SERIES, "0" * 64)
    assert path.exists()
    assert len(server.requests) == 2


def test_xenas_other_suffix_is_tried(server, cache):
    """Xena has served the clinical matrix both plain and gzipped."""
    plain = "/xena_tcga/download/TCGA.LUAD.sampleMap/LUAD_clinicalMatrix"
    server.files[f"{plain}.gz"] = gzip.compress(server.files.pop(plain))
    assert fetch_role(
        cache, cohort_settings(source="xena", project="luad"), "samples", None
    ).exists()
    with pytest.raises(InputError, match="Check the name") as error:
        fetch_role(cache, cohort_settings(source="xena", project="NONE"), "samples", None)
    assert "ermission" not in str(error.value)


def test_a_series_on_several_platforms_asks_for_one(cache):
    with pytest.raises(InputError, match="platforms GPL570, GPL6801"):
        fetch_role(cache, cohort_settings(source="geo", accession="GSE90653"), "series", None)


def test_the_submitters_annotation_stands_in_for_a_curated_one(server, cache):
    del server.files["/geo_ftp/geo/platforms/GPLnnn/GPL570/annot/GPL570.annot.gz"]
    query = "/geo_web/geo/query/acc.cgi?targ=self&acc=GPL570&form=text&view=full"
    server.files[query], series = platform_table("GENE_SYMBOL"), cache.fetch(SERIES)
    assert (
        fetch_role(cache, cohort_settings(source="geo", file="x"), "annotation", series).name
        == "GPL570.soft"
    )
    server.requests.clear()
    fetch_role(cache, cohort_settings(source="geo", file="x"), "annotation", series)
    assert server.requests == []


def test_a_busy_geo_never_chooses_the_other_table(server, cache):
    curated = "/geo_ftp/geo/platforms/GPLnnn/GPL570/annot/GPL570.annot.gz"
    cohort, series = cohort_settings(source="geo", file="x"), cache.fetch(SERIES)
    server.faults[curated] = [403] * TRIES + [404, 403]
    with pytest.raises(InputError, match="failed 5 times"):
        fetch_role(cache, cohort, "annotation", series)
    assert fetch_role(cache, cohort, "annotation", series).name == "GPL570.annot.gz"
    assert not [request for request in server.requests if "acc.cgi" in request]


@pytest.mark.parametrize(("asked", "least"), [(90, 85), ("soon", 0)])
def test_retry_after_may_be_a_date(asked, least, server, cache, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    date = formatdate(time.time() + asked, usegmt=True) if least else asked
    server.faults[SERIES_PATH] = [(503, date)]
    cache.fetch(SERIES)
    assert least <= waits[0] <= least + 5


def fetch_all(cache, **cohort):
    """The files of the cohort C, by role."""
    inputs, files = InputFiles(resolve({"cohorts": {"C": cohort}})), {}
    for role in inputs.downloads("cohorts/C"):
        earlier = files.get("mirna" if role == "mirna_ga" else "series")
        files[role] = fetch_role(cache, inputs.request("cohorts/C", role), role, earlier)
    return files


def read_downloaded(cache, symbols=NONE, **cohort):
    return read_cohort("C", fetch_all(cache, **cohort), cohort_settings(**cohort), symbols)


def mirna_of(cache, project):
    cohort = {"source": "xena", "project": project, "mirna": True}
    samples = read_downloaded(cache, **cohort).samples
    return read_mirna(fetch_all(cache, **cohort), cohort_settings(**cohort).mirna, samples)


def test_a_sequencing_series_is_named_through_hgnc(server, cache):
    symbols = read_hgnc(cache.fetch(catalog.hgnc(Symbols())))
    counts = read_downloaded(cache, symbols, source="geo", accession="GSE900").layer.counts
    assert counts.index.tolist() == sorted(GENES)
    assert not [request for request in server.requests if "annot" in request]


def test_a_cache_from_version_0_1_needs_no_network(server, cache):
    """It has NCBI's table of genes, perhaps no HGNC, and no miRNA from the Genome Analyzer."""
    fetch_all(cache, source="geo", accession="GSE900")
    genes = pd.DataFrame(
        {"GeneID": range(1, len(GENES) + 1), "Symbol": GENES, "Description": "a b"}
    )
    (cache.folder / "geo/Human.GRCh38.p13.annot.tsv.gz").write_bytes(gzip.compress(tsv(genes)))
    fetch_all(cache, source="xena", project="LUAD", mirna=True)
    (cache.folder / "xena/tcga/TCGA.LUAD.sampleMap/miRNA_GA_gene.gz").unlink()
    server.requests.clear()
    counts = read_downloaded(cache, source="geo", accession="GSE900").layer.counts
    assert counts.index.tolist() == sorted(GENES)
    assert len(mirna_of(cache, "LUAD").samples) == 22
    assert server.requests == []


@pytest.mark.parametrize(
    ("project", "batches"),
    [("LUAD", {"HiSeq": 22, "GA": 8}), ("LAML", {"": 22}), ("THCA", {"": 30})],
)
def test_mirna_of_both_sequencers_is_read(project, batches, server, cache):
    server.files |= tcga_project("LAML", 18)
    mirna = mirna_of(cache, project)
    assert mirna.samples["batch"].value_counts().to_dict() == batches
    assert mirna.samples["sample"].tolist() == list(mirna.expression)
    server.requests.clear()
    mirna_of(cache, project)
    assert server.requests == []


@pytest.mark.parametrize("hub", ["tcga", "gdc"])
@pytest.mark.parametrize("project", ["SKCM", "LAML", "COAD"])
def test_xenas_projects_keep_their_tumours(project, hub, server, cache, said):
    server.files |= tcga_project(project, 7)
    cohort = read_downloaded(cache, source="xena", project=project, hub=hub)
    assert (cohort.samples["tissue"] == "tumor").sum() == 24
    assert len(outcomes(cohort.survival, "OS", "C")) == len(cohort.samples)
    assert ("18 metastases count as tumours" in said()) == (project == "SKCM")
    assert ("the GDC hub has 514" in said()) == ((project, hub) == ("COAD", "tcga"))
    if hub == "gdc":
        assert cohort.samples["notes.annotations"].str.contains('"quote",\ta tab and').all()


@pytest.mark.skipif(
    not os.environ.get("HUBSIEVE_ONLINE"), reason="set HUBSIEVE_ONLINE=1 to try the real services"
)
def test_the_real_services(tmp_path):
    config = read_yaml(ROOT / "config/papers.yaml")
    config["cohorts"] |= {
        "gdc": {"source": "xena", "project": "CHOL", "hub": "gdc"},
        "sequenced": {"source": "geo", "accession": "GSE164073"},
    }
    config["references"]["gene_sets"]["reactome"] = {"source": "enrichr"}
    settings = resolve(config)
    sources, cache = InputFiles(settings), Cache(tmp_path, settings.services)
    for owner in sources.owners:
        fetched = {}
        for role in sources.downloads(owner):
            fetched[role] = fetch_role(
                cache, sources.request(owner, role), role, fetched.get("series")
            )
            assert fetched[role].stat().st_size
