"""Fetch the file that plays a role for a cohort or reference."""

import re
import tempfile
from pathlib import Path

import requests

from hubsieve.downloads import catalog
from hubsieve.downloads.cache import Cache, NotFound
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError
from hubsieve.settings.cohorts import GeoCohort, XenaCohort
from hubsieve.settings.references import GeneSets, Interactions, ReferenceSettings, Symbols


def fetch_role(
    cache: Cache, source: XenaCohort | GeoCohort | ReferenceSettings, role: str, series: Path | None
) -> Path:
    """`series` is a GEO cohort's series matrix, which decides what else the cohort needs."""
    pinned = source.sha256.get(role)
    match source:
        case XenaCohort():
            return cache.fetch(catalog.xena(source, role), pinned)
        case Interactions():
            return cache.fetch(catalog.string(source, role), pinned)
        case GeneSets():
            return cache.fetch(catalog.gene_sets(source), pinned)
        case Symbols():
            return cache.fetch(catalog.hgnc(source), pinned)
    accession = source.accession or ""  # Without one, only the annotation is ever asked for.
    if series is None:
        return _series(cache, accession, source.platform, pinned)
    matrix = SeriesMatrix(series)
    if role == "annotation":
        return _annotation(cache, matrix, pinned)
    return series if matrix.has_values else _counts(cache, accession, pinned)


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
            cache.save(cache.url("geo_ftp", f"{catalog.geo_folder(accession)}/matrix/"), index)
        except (NotFound, requests.RequestException):
            return []
        return sorted(set(re.findall(rf"{accession}-(GPL\d+)_series", index.read_text("latin-1"))))


def _annotation(cache: Cache, matrix: SeriesMatrix, pinned: str | None) -> Path:
    if not matrix.has_values:
        return cache.fetch(catalog.ncbi_counts(None), pinned)
    curated, submitted = (catalog.geo_platform(matrix.platform, kind) for kind in (True, False))
    if (cache.folder / submitted.name).exists():
        return cache.fetch(submitted, pinned)
    try:
        return cache.fetch(curated, pinned)
    except NotFound:
        return cache.fetch(submitted, pinned)


def _counts(cache: Cache, accession: str, pinned: str | None) -> Path:
    try:
        return cache.fetch(catalog.ncbi_counts(accession), pinned)
    except NotFound as error:
        raise InputError(
            f"The series matrix of {accession} has no values, and NCBI has no counts for it. "
            f"Give the cohort a `counts` file from the series' supplement. {error}"
        ) from None
