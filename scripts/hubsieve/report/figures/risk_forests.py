"""Estimates with intervals, a row each: concordance, gains, random sets and hazard ratios."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from hubsieve.report.figures import style
from hubsieve.report.figures.risk_labels import model_title, place, with_interval
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

FOREST_GENES = 30
WIDEST_RATIO = 3  # How far beyond the estimates an interval is drawn.


def concordance(results: Results) -> Drawing | None:
    if (table := results["prognosis/concordance"]).empty:
        return None
    fitted = table[table["protocol"] == "in_sample"].set_index("model")["c_index"]
    unseen = table[table["protocol"] != "in_sample"]
    rows = _under_headings(unseen, unseen.apply(place, axis=1), _sized_titles(unseen))
    axes = _forest(rows, "c_index", 0.5, rows["low"] > 0.5)
    held_out = rows[rows["protocol"] == "held_out"]
    axes.scatter(held_out["model"].map(fitted), held_out.index, 18, style.GREY, marker="x", lw=1)
    _numbers(axes, unseen.apply(with_interval, axis=1, column="c_index"), rows)
    axes.set_xlabel(f"Harrell's C for {table['endpoint'].iloc[0]}")
    return _drawing(axes, table)


def gains(results: Results) -> Drawing | None:
    if (table := results["prognosis/gains"]).empty:
        return None
    names = table["model"].map(model_title) + " − " + table["baseline"].map(model_title)
    rows = _under_headings(table, table.apply(place, axis=1), names)
    axes = _forest(rows, "gain", 0, rows["p"] < 0.05)
    _numbers(axes, table.apply(with_interval, axis=1, column="gain", form="+.3f"), rows)
    axes.set_xlabel(f"Difference in Harrell's C for {table['endpoint'].iloc[0]}")
    return _drawing(axes, table)


def random_sets(results: Results) -> Drawing | None:
    if (table := results["prognosis/random_sets"]).empty:
        return None
    draws = results["prognosis/random_draws"]
    axes = style.canvas(1 + 0.42 * len(table), 7.5).subplots()
    axes.axvline(0.5, c=style.GREY, lw=0.7)
    for row, model in enumerate(table["model"]):
        own = draws[(draws["model"] == model) & (draws["draw"] > 0)]
        axes.scatter(own["c_index"], row + np.linspace(-0.25, 0.25, len(own)), 7, style.LIGHT)
    axes.scatter(table["c_index"], range(len(table)), 40, style.ACCENT, marker="D", zorder=3)
    axes.set_yticks(range(len(table)), _sized_titles(table))
    _right_labels(axes, range(len(table)), table["p"].map(style.p_text))
    first = table.iloc[0]
    axes.xaxis.set_major_locator(MaxNLocator(6))
    axes.set(xlabel=f"Held-out C for {first['endpoint']}", ylim=(len(table) - 0.5, -0.5))
    axes.set_title(style.short(str(first["cohort"])))
    return _drawing(axes, draws)


def multivariable(results: Results) -> Drawing | None:
    if (table := results["prognosis/multivariable"]).empty:
        return None
    table = table[table["model"] == "genes"]
    names = table["term"].map(style.short) + _drift_marks(table)
    rows = _under_headings(table, table.apply(place, axis=1), names)
    return _ratios(table, rows, "p", f"Hazard ratio for {table['endpoint'].iloc[0]}")


def cohorts(results: Results) -> Drawing | None:
    table = results["prognosis/score_hazards"]
    if table.empty or "pooled" not in set(table["protocol"]):
        return None
    table = table[~table["model"].isin(["lasso", "elastic_net", "signed_mean"])]
    rows = _under_headings(table, table["model"].map(model_title), table.apply(place, axis=1))
    label = f"Hazard ratio for {table['endpoint'].iloc[0]} per standard deviation"
    return _ratios(table, rows, "p", label)


def genes(results: Results) -> Drawing | None:
    table, study = results["prognosis/genes"], results["prognosis/concordance"]
    if table.empty or study.empty:
        return None
    study = study[study["protocol"] == "held_out"].iloc[0]
    table = (
        table.dropna(subset="fdr").head(FOREST_GENES).sort_values("hazard_ratio", ascending=False)
    )
    heading = pd.Series(style.short(str(study["cohort"])), table.index)
    rows = _under_headings(table, heading, table["gene"].map(style.short) + _drift_marks(table))
    return _ratios(table, rows, "fdr", f"Hazard ratio for {study['endpoint']} per doubling")


def _sized_titles(table: pd.DataFrame) -> pd.Series:
    sizes = table["n_genes"].map(" ({:,})".format).mask(table["model"] == "clinical", "")
    return table["model"].map(model_title) + sizes


def _drift_marks(table: pd.DataFrame) -> pd.Series:
    drift = table.get("proportional_hazards_p", pd.Series(1.0, table.index))
    return (drift < 0.05).map({True: " †", False: ""})


def _under_headings(table: pd.DataFrame, headings: pd.Series, names: pd.Series) -> pd.DataFrame:
    """The table's rows with a `label`, each group below a row that holds only its heading."""
    parts = []
    for heading, own in table.assign(label=names, source=table.index).groupby(headings, sort=False):
        parts += [pd.DataFrame({"label": [heading]}), own]
    return pd.concat(parts, ignore_index=True)


def _forest(rows: pd.DataFrame, column: str, null: float, clear: pd.Series) -> Axes:
    axes = style.canvas(0.9 + 0.19 * len(rows), 8).subplots()
    axes.axvline(null, c=style.GREY, lw=0.7)
    axes.hlines(rows.index, rows["low"], rows["high"], color=style.INK, lw=1)
    filled = np.where(clear, style.ACCENT, "white").tolist()
    axes.scatter(rows[column], rows.index, 26, filled, edgecolors=style.ACCENT, zorder=3)
    axes.set_yticks(rows.index, rows["label"], size=7.5)
    for label, is_heading in zip(axes.get_yticklabels(), rows["source"].isna(), strict=True):
        label.set_fontweight("bold" if is_heading else "normal")
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.set_ylim(len(rows) - 0.3, -0.7)
    return axes


def _ratios(table: pd.DataFrame, rows: pd.DataFrame, test: str, label: str) -> Drawing | None:
    if table.empty or (ratios := table["hazard_ratio"]).isna().all():
        return None
    axes = _forest(rows, "hazard_ratio", 1, rows[test] < 0.05)
    low = min(1, max(table["low"].min(), ratios.min() / WIDEST_RATIO)) / 1.05
    high = max(1, min(table["high"].max(), ratios.max() * WIDEST_RATIO)) * 1.05
    axes.set(xlabel=label, xlim=(low, high))
    style.log_axis(axes)
    narrow = MaxNLocator(5, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_locator(narrow if high / low < 5 else LogLocator(2, numticks=7))
    texts = table.apply(with_interval, axis=1, column="hazard_ratio")
    _numbers(axes, texts + ", " + table["p"].map(style.p_text), rows)
    return _drawing(axes, table)


def _numbers(axes: Axes, texts: pd.Series, rows: pd.DataFrame) -> None:
    sources = rows["source"].dropna().astype(int)
    _right_labels(axes, sources.index, texts.loc[sources])


def _right_labels(axes: Axes, places: Iterable[int], texts: Iterable[str]) -> None:
    side = axes.secondary_yaxis("right")
    side.set_ticks(list(places), list(texts), size=7.5)
    side.tick_params(length=0)


def _drawing(axes: Axes, table: pd.DataFrame) -> Drawing:
    figure = axes.get_figure(root=True)
    assert figure is not None
    return Drawing(figure, table)
