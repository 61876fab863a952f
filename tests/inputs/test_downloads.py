import gzip
import hashlib
import os
import time

import pytest

from hubsieve.downloads import catalog
from hubsieve.downloads.cache import TRIES, Cache
from hubsieve.downloads.record import origin
from hubsieve.downloads.roles import fetch_role
from hubsieve.messages import InputError
from hubsieve.settings.references import Services
from hubsieve.workflow.configuration import read_yaml, resolve
from hubsieve.workflow.input_files import InputFiles
from hubsieve.workflow.locations import ROOT
from support.data import cohort_settings
from support.services import platform_table

SERIES = catalog.geo_series("GSE41804", None)
SERIES_PATH = "/geo_ftp/geo/series/GSE41nnn/GSE41804/matrix/GSE41804_series_matrix.txt.gz"


@pytest.fixture
def cache(server, tmp_path):
    return Cache(tmp_path, Services(**server.services))


def cached(cache):
    return [path for path in cache.folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


@pytest.mark.parametrize("faults", [[], ["redirect"], ["cut", 503], [429]])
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
        (["html"], "is a web page", 1),  # Field report 1.
        ([403], "There is no file", 1),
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
    """Field report 2."""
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
    """Field report 8."""
    plain = "/xena_tcga/download/TCGA.LUAD.sampleMap/LUAD_clinicalMatrix"
    server.files[f"{plain}.gz"] = gzip.compress(server.files.pop(plain))
    assert fetch_role(
        cache, cohort_settings(source="xena", project="luad"), "samples", None
    ).exists()
    with pytest.raises(InputError, match="Check the name") as error:
        fetch_role(cache, cohort_settings(source="xena", project="NONE"), "samples", None)
    assert "ermission" not in str(error.value)


def test_a_series_on_several_platforms_asks_for_one(cache):
    """Field report 5."""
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
