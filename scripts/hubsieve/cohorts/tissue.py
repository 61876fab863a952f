"""Tumour or normal: from the config's patterns, a tissue column or TCGA barcodes. Never a guess."""

import json
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase

import pandas as pd

from hubsieve.cohorts import barcodes
from hubsieve.files.tables import find_column
from hubsieve.messages import InputError, caution, listing, note
from hubsieve.settings.cohorts import TissueRule

WORDS = {
    **dict.fromkeys(("tumor", "tumour", "primary tumor", "primary tumour"), "tumor"),
    **dict.fromkeys(("normal", "solid tissue normal"), "normal"),
}
MOST_FIELDS = 40


def fold(text: object) -> str:
    """Text without its case and stray spaces, and with one form of each letter."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).split()).casefold()


def matches(values: pd.Series, patterns: Iterable[object]) -> pd.Series:
    """Case-blind: equal to a pattern, or fitting it as a glob."""
    folded = [fold(pattern) for pattern in patterns]
    return values.map(fold).map(lambda v: any(v == p or fnmatchcase(v, p) for p in folded))


def find_tissue(cohort: str, fields: pd.DataFrame, rule: TissueRule | None) -> pd.Series:
    """'tumor', 'normal' or '' for each sample."""
    if rule is None:
        return _stated_tissue(cohort, fields)
    fields = fields if find_column(fields, "sample") else fields.assign(sample=fields.index)
    column = find_column(fields, rule.field, rule.field.removesuffix("_ch1"))
    if column is None:
        raise InputError(f"Cohort {cohort} has no field '{rule.field}'. {describe(cohort, fields)}")
    tumor, normal = matches(fields[column], rule.tumor), matches(fields[column], rule.normal)
    if (tumor & normal).any():
        raise InputError(
            f"Cohort {cohort}: {listing(fields.loc[tumor & normal, column].unique(), 3)} fits both "
            "tissue.tumor and tissue.normal. Narrow the patterns."
        )
    return pd.Series("", fields.index).mask(tumor, "tumor").mask(normal, "normal")


def _stated_tissue(cohort: str, fields: pd.DataFrame) -> pd.Series:
    def meaning(value: str) -> str:
        return WORDS.get(fold(value).rstrip("."), "")

    tissue = fields.index.to_series().map(barcodes.tissue_of)
    # GDC's sample sheet calls a metastasis a tumour too, so a barcode says more.
    if column := find_column(fields, "sample_type", "tissue_type"):
        unbarcoded = fields.index.map(barcodes.as_barcode).isna()
        tissue = tissue.mask(unbarcoded, fields[column].map(meaning))
    if column := find_column(fields, "tissue"):
        stated = fields[column].map(meaning)
        tissue = stated.where(stated != "", tissue)
        others = sorted(set(fields.loc[tissue == "", column]) - {""})
        if others and stated.any():
            note(f"Cohort {cohort}: these are neither tumour nor normal: {listing(others)}.")
    return tissue


def with_metastases(cohort: str, tissue: pd.Series, always: bool) -> pd.Series:
    """Where most tumours are metastases, as in melanoma, a patient with no other has one count."""
    samples = tissue.index.to_series()
    metastases = samples[samples.map(barcodes.is_metastasis) & (tissue == "")]
    primaries = samples[tissue == "tumor"]
    if not (always or len(metastases) > len(primaries)):
        return tissue
    patients = metastases.sort_values().map(barcodes.patient_of).drop_duplicates()
    chosen = patients.index[~patients.isin(primaries.map(barcodes.patient_of))]
    if len(chosen):
        caution(
            f"Cohort {cohort}: {len(chosen):,} metastases count as tumours, one for each patient "
            f"who has no primary tumour, beside {len(primaries):,} primary tumours."
        )
    return tissue.mask(samples.isin(chosen), "tumor")


def describe(cohort: str, fields: pd.DataFrame) -> str:
    """The fields with their values, and YAML to paste."""
    kinds = fields.nunique()
    telling = kinds[kinds > 1].sort_values(kind="stable").index
    lines = [f"Fields of {cohort} that differ between its {len(fields):,} samples:"]
    for name in telling[:MOST_FIELDS]:
        counts = fields[name].value_counts().items()
        shown = (f"{json.dumps(value[:60], ensure_ascii=False)} ({n})" for value, n in counts)
        lines.append(f"  {name}: {listing(shown, 6)}")
    if len(telling) > MOST_FIELDS:
        lines.append(f"  Also: {listing(telling[MOST_FIELDS:], 200)}")
    lines += [
        "To label the samples, fill in a field and its values (* is a wildcard):",
        "  cohorts:",
        f"    {cohort}:",
        '      tissue: {field: "FIELD", tumor: ["VALUE"], normal: ["VALUE"]}',
    ]
    return "\n".join(lines)
