"""Which samples a study takes, and their labels. Each sample left out gets a reason."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.cohorts.tissue import describe, fold, matches
from hubsieve.files.numbers import is_missing
from hubsieve.files.rows import plain
from hubsieve.files.tables import find_column, require_column
from hubsieve.messages import InputError, caution, listing
from hubsieve.settings.studies import StudySettings

MIN_CLASS = 3
MAX_CLASSES = 40


def pool_samples(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """All cohorts' samples. An id that several cohorts use gets the cohort's name in front.

    Only a TCGA barcode names the same patient wherever it stands.
    """
    spelling: dict[str, str] = {}
    parts = []
    for _, table in sorted(tables.items()):
        known = {name: spelling[fold(name)] for name in table if fold(name) in spelling}
        parts.append(table.rename(columns={a: b for a, b in known.items() if b not in table}))
        spelling = {fold(name): name for name in table} | spelling
    samples = pd.concat(parts, ignore_index=True).fillna("")
    samples["cohort_sample"] = samples["sample"]
    shared = samples["sample"].duplicated(keep=False)
    samples.loc[shared, "sample"] = samples["cohort"] + ":" + samples["sample"]
    reused = samples.groupby("patient")["cohort"].transform("nunique") > 1
    reused &= samples["patient"].map(as_barcode).isna()
    samples.loc[reused, "patient"] = samples["cohort"] + ":" + samples["patient"]
    return samples.set_index(samples["sample"].rename(None)).sort_index().assign(left_out="")


def leave_out(samples: pd.DataFrame, which: pd.Series, reason: str) -> None:
    samples.loc[which & (samples["left_out"] == ""), "left_out"] = reason


def taken(samples: pd.DataFrame) -> pd.DataFrame:
    return samples[samples["left_out"] == ""]


def field(samples: pd.DataFrame, name: str, key: str) -> pd.Series:
    """A sample column with one spelling for each value, the most common, and '' for missing."""
    column = require_column(samples, [name], "The study's sample table", f"Correct `{key}`.")
    values = samples[column].map(lambda value: "" if is_missing(value) else " ".join(value.split()))
    usual = values.groupby(values.map(fold)).agg(lambda spellings: spellings.mode().iloc[0])
    return values.map(fold).map(usual)


def apply_tissue(samples: pd.DataFrame, study: StudySettings) -> None:
    """Normal samples take part only if `label` or `where` names the tissue."""
    label = plain(study.label or "")
    if label == "tissue" or find_column(study.where, "tissue"):
        _require_tissue(samples)
        leave_out(samples, samples["tissue"] == "", "neither tumour nor normal")
        return
    has_tumours = (samples["tissue"] == "tumor").groupby(samples["cohort"]).transform("any")
    stray = (samples["tissue"] == "normal") & has_tumours.any() & (label != "cohort")
    leave_out(samples, stray | (has_tumours & (samples["tissue"] != "tumor")), "not a tumour")


def apply_where(samples: pd.DataFrame, where: Mapping[str, list[str]]) -> None:
    for name, patterns in where.items():
        values = field(samples, name, "where")
        fitting = matches(values, patterns)
        if not fitting.any():
            raise InputError(
                f"No sample has {name} = {listing(patterns)}; the values are "
                f"{listing(sorted(set(values) - {''}))}. Correct the study's `where`."
            )
        leave_out(samples, ~fitting, f"{name} is not {listing(patterns)}")


def apply_where_outside(samples: pd.DataFrame, where: Mapping[str, list[str]], use: str) -> None:
    """The study's filter on one cohort from outside it, which may lack a field."""
    cohort = samples["cohort"].iloc[0]
    for name, patterns in where.items():
        if plain(name) == "cohort":  # That chooses among the study's own.
            continue
        if find_column(samples, name) and (values := field(samples, name, "where")).any():
            leave_out(samples, ~matches(values, patterns), f"{name} is not {listing(patterns)}")
        else:
            caution(
                f"{use} in {cohort} is not limited to {name} = {listing(patterns)}, as `where` "
                f"asks: the cohort has no field '{name}'. Add it to the cohort's sample table."
            )


def apply_label(samples: pd.DataFrame, labels: pd.Series, name: str) -> None:
    samples["label"] = labels.reindex(samples.index, fill_value="")
    leave_out(samples, samples["label"] == "", f"no {name}")
    sizes = taken(samples).groupby("label")["patient"].nunique()
    found = listing(f"{label} ({size} patients)" for label, size in sizes.items())
    if len(sizes) > MAX_CLASSES:
        raise InputError(
            f"The label '{name}' has {len(sizes):,} values: {found}. A study takes up to "
            f"{MAX_CLASSES} classes; choose a column of categories, or narrow it with `where`."
        )
    small = sizes.index[sizes < MIN_CLASS]
    if len(sizes) - len(small) < 2:
        reasons = samples.loc[samples["left_out"] != "", "left_out"].value_counts()
        gone = listing(f"{count} samples ({reason})" for reason, count in reasons.items())
        raise InputError(
            f"The label '{name}' needs two or more classes of at least {MIN_CLASS} patients, but "
            f"has {found or 'none'}. Left out before: {gone or 'none'}. Change `label` or `where`."
        )
    if len(small):
        caution(f"Classes of fewer than {MIN_CLASS} patients were left out: {listing(small)}.")
        leave_out(samples, samples["label"].isin(small), "class too small")


def places_in_order(labels: pd.Series, order: list[str]) -> pd.Series:
    places = labels.map(fold).map({fold(name): place for place, name in enumerate(order)})
    if places.isna().any():
        raise InputError(
            f"`order` lacks the classes {listing(sorted(set(labels[places.isna()])))}. Add them to "
            "it, or leave their samples out with `where`."
        )
    if absent := [name for name in order if fold(name) not in set(labels.map(fold))]:
        caution(f"`order` names {listing(absent)}, but the study has no such class.")
    return places


def choose_case(classes: list[str], wanted: object | None) -> str:
    """The class that counts as positive: by default the last, so tumor over normal."""
    if wanted is None:
        return classes[-1]
    if chosen := [name for name in classes if fold(name) == fold(wanted)]:
        return chosen[0]
    raise InputError(f"`case` is '{wanted}', but the classes are {listing(classes)}. Name one.")


def _require_tissue(samples: pd.DataFrame) -> None:
    for cohort, own in samples.groupby("cohort"):
        if not own["tissue"].any():
            fields = own.drop(columns=["cohort_sample", "patient", "tissue"])
            raise InputError(
                f"No sample of cohort {cohort} is known to be tumour or normal. "
                + describe(cohort, fields.rename(columns={"source_tissue": "tissue"}))
            )
