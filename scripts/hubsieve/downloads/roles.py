"""Fetch the file that plays a role for a cohort or reference."""

import re
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import requests

from hubsieve.downloads import catalog
from hubsieve.downloads.cache import Cache, NotFound
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError
from hubsieve.settings.cohorts import GeoCohort, XenaCohort
from hubsieve.settings.references import GeneSets, Interactions, ReferenceSettings, Symbols

ONLY_ON_GENOME_ANALYZER = ("LAML",)


def fetch_role(
    cache: Cache,
    source: XenaCohort | GeoCohort | ReferenceSettings,
    role: str,
    earlier: Path | None,
) -> Path:
    """`earlier` is the cohort's series matrix, or for mirna_ga its mirna file.

    A role for which there is nothing to download gets `earlier` again.
    """
    pinned = source.sha256.get(role)
    match source:
        case XenaCohort() if role.startswith("mirna"):
            return _mirna(cache, source, earlier, pinned)
        case XenaCohort():
            return cache.fetch(catalog.xena(source, role), pinned)
        case Interactions():
            return cache.fetch(catalog.string(source, role), pinned)
        case GeneSets():
            return cache.fetch(catalog.gene_sets(source), pinned)
        case Symbols():
            return cache.fetch(catalog.hgnc(source), pinned)
    accession = source.accession or ""  # Without one, only the annotation is ever asked for.
    if earlier is None:
        return _series(cache, accession, source.platform, pinned)
    matrix = SeriesMatrix(earlier)
    if role == "annotation":
        return _annotation(cache, matrix, pinned)
    return earlier if matrix.has_values else _counts(cache, accession, pinned)


def _mirna(cache: Cache, cohort: XenaCohort, first: Path | None, pinned: str | None) -> Path:
    """On the TCGA hub, the samples of the older Genome Analyzer are in a second file, if any.

    That is fetched before the first, so a cache with the first alone needs no network to know.
    """
    main = catalog.xena(cohort, "mirna")
    if main.service == "xena_gdc":
        return cache.fetch(main, pinned)
    older = catalog.xena(cohort, "mirna_ga")
    if first:
        return cache.fetch(older, pinned) if cache.has(older) else first
    if cohort.project in ONLY_ON_GENOME_ANALYZER:
        return cache.fetch(older, pinned)
    if not cache.has(main):
        with suppress(NotFound):
            cache.fetch(older)
    return cache.fetch(main, pinned)


def _series(cache: Cache, accession: str, platform: str | None, pinned: str | None) -> Path:
    try:
        return cache.fetch(catalog.geo_series(accession, platform), pinned)
    except NotFound:
        if not (platforms := _listed_platforms(cache, accession)):
            raise
    raise InputError(
        f"{accession} has a matrix for each of the platforms {', '.join(platforms)}. Choose one "
        f"with `platform: {platforms[0]}` in the cohort; to use several, make a cohort of each."
    )


def _listed_platforms(cache: Cache, accession: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index.html")
        try:
            cache.save("geo_ftp", f"{catalog.geo_folder(accession)}/matrix/", index)
        except NotFound, requests.RequestException:
            return []
        return sorted(set(re.findall(rf"{accession}-(GPL\d+)_series", index.read_text("latin-1"))))


def _annotation(cache: Cache, matrix: SeriesMatrix, pinned: str | None) -> Path:
    if not matrix.has_values:
        # NCBI answers a request for its table of genes with a CAPTCHA, so it is never asked for.
        genes = catalog.ncbi_counts(None)
        return cache.fetch(genes, pinned) if cache.has(genes) else matrix.path
    curated, submitted = (catalog.geo_platform(matrix.platform, kind) for kind in (True, False))
    if not cache.has(submitted):
        # The choice is for good, and even a 404 from GEO may pass.
        for wait in (0, cache.services.retry_seconds):
            time.sleep(wait)
            with suppress(NotFound):
                return cache.fetch(curated, pinned)
    return cache.fetch(submitted, pinned)


def _counts(cache: Cache, accession: str, pinned: str | None) -> Path:
    try:
        return cache.fetch(catalog.ncbi_counts(accession), pinned)
    except NotFound as error:
        raise InputError(
            f"The series matrix of {accession} has no values, and NCBI has no counts for it. "
            f"Give the cohort a `counts` file from the series' supplement. {error}"
        ) from None
