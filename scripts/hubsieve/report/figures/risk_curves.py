"""Curves of risk models: risk groups, time-dependent ROC, and calibration."""

import pandas as pd
from matplotlib.axes import Axes

from hubsieve.report.figures import style
from hubsieve.report.figures.risk_labels import model_title, place, with_interval
from hubsieve.report.figures.style import Drawing
from hubsieve.report.figures.survival import draw_curves
from hubsieve.report.results import Results

GROUP_COLOURS = {"high": style.ACCENT, "low": style.COOL}
MODEL_COLOURS = style.colours(["genes", "panel", "clinical", "genes+clinical"])
KEYS = ["model", "protocol", "cohort"]


def risk_groups(results: Results) -> Drawing | None:
    if (tests := results["prognosis/risk_groups"]).empty:
        return None
    tests = tests[tests["model"].isin(["genes", "panel", "genes+clinical"])]
    curves = results["prognosis/risk_curves"].merge(tests[KEYS])
    figure, every = style.panels(len(tests), tests["model"].nunique(), 2.9)
    for axes, (_, test) in zip(every, tests.iterrows(), strict=True):
        draw_curves(axes, curves[(curves[KEYS] == test[KEYS]).all(axis=1)], GROUP_COLOURS)
        ratio = f"HR {with_interval(test, 'hazard_ratio')}, {style.p_text(test['p'])}"
        axes.set_title(f"{place(test)}\n{model_title(test['model'])}\n{ratio}", size=8)
        axes.set_ylabel(f"{test['endpoint']}: event-free share")
    style.colour_key(figure, {f"{group} risk": colour for group, colour in GROUP_COLOURS.items()})
    return Drawing(figure, curves)


def roc(results: Results) -> Drawing | None:
    if (curves := _held_out(results, "roc")).empty:
        return None
    areas = _held_out(results, "auc").set_index(["years", "model"])["auc"]
    figure, every = style.panels(curves["years"].nunique(), 3, 2.9)
    for axes, (years, own) in zip(every, curves.groupby("years"), strict=True):
        for model, curve in own.groupby("model", sort=False):
            label = f"{model_title(model)} {areas[years, model]:.2f}"
            points = ([0, *curve["false_positive_rate"]], [0, *curve["sensitivity"]])
            axes.plot(*points, c=MODEL_COLOURS[model], lw=1.2, label=label)
        axes.legend(loc="lower right", fontsize=7, handlelength=1)
        _unit_square(axes, own.iloc[0])
        axes.set(xlabel="1 − specificity", ylabel="Sensitivity")
    return Drawing(figure, curves)


def calibration(results: Results) -> Drawing | None:
    if (bins := _held_out(results, "calibration")).empty:
        return None
    bins = bins[bins["model"].isin(["genes", "genes+clinical"])]
    scores = _held_out(results, "brier").set_index(["years", "model"])
    figure, every = style.panels(bins["years"].nunique(), 3, 3.3)
    for axes, (years, own) in zip(every, bins.groupby("years"), strict=True):
        for model, points in own.groupby("model", sort=False):
            colour, score = MODEL_COLOURS[model], scores.loc[years, model]
            label = f"{model_title(model)}: Brier {score['brier']:.3f}"
            axes.vlines(points["predicted"], points["low"], points["high"], color=colour, lw=0.8)
            axes.plot(points["predicted"], points["observed"], "o-", c=colour, ms=3.5, label=label)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), fontsize=7)
        _unit_square(axes, own.iloc[0], f"\nBrier {score['reference_brier']:.3f} with no model")
        axes.set(xlabel="Predicted event-free share", ylabel="Observed")
    return Drawing(figure, bins)


def _held_out(results: Results, name: str) -> pd.DataFrame:
    table = results[f"prognosis/{name}"]
    return table if table.empty else table[table["protocol"] == "held_out"]


def _unit_square(axes: Axes, row: pd.Series, remark: str = "") -> None:
    axes.plot([0, 1], [0, 1], c=style.LIGHT, lw=0.8, zorder=0)
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.set_title(f"{place(row)}\n{row['years']}-year {row['endpoint']}{remark}", size=8)
