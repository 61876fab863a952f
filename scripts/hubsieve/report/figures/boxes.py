"""Box plots by class."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from hubsieve.report.figures import style
from hubsieve.studies.overview import BOX

MOST_DOTS = 2000


def draw_boxes(axes: Axes, boxes: pd.DataFrame, palette: dict[str, str]) -> None:
    """`boxes` has a row for each `group`, with the columns of BOX."""
    places = boxes["group"].map(list(palette).index)
    axes.vlines(places, boxes["low"], boxes["high"], color=style.INK, lw=0.7)
    heights, colours = boxes["q3"] - boxes["q1"], boxes["group"].map(palette)
    axes.bar(places, heights, 0.6, boxes["q1"], color=colours, alpha=0.7, zorder=2)
    axes.hlines(boxes["median"], places - 0.3, places + 0.3, color=style.INK, lw=1.2, zorder=4)
    axes.use_sticky_edges = False
    axes.set(xticks=[], ylabel="log2 expression")


def draw_samples(axes: Axes, samples: pd.DataFrame, palette: dict[str, str]) -> None:
    """Boxes and dots from label, patient and value. Lines join a patient's classes."""
    boxes = samples.groupby("label")["value"].quantile(list(BOX.values())).unstack()
    draw_boxes(axes, boxes.set_axis(list(BOX), axis=1).rename_axis("group").reset_index(), palette)
    shown = samples.iloc[:: len(samples) // MOST_DOTS + 1]
    spread = np.random.default_rng(0).uniform(-0.2, 0.2, len(shown))
    shown = shown.assign(place=shown["label"].map(list(palette).index) + spread)
    axes.scatter(shown["place"], shown["value"], 3, style.INK, alpha=0.5, linewidths=0, zorder=3)
    paired = shown[shown.groupby("patient")["label"].transform("nunique") > 1].sort_values("place")
    lines = [own[["place", "value"]].to_numpy() for _, own in paired.groupby("patient")]
    axes.add_collection(LineCollection(lines, colors=style.GREY, linewidths=0.3, zorder=1))
