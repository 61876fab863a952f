"""Networks drawn on a lattice, so that every node has room for a label."""

import math
import random

import igraph
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from hubsieve.report.figures import style

PLACES_PER_NODE = 1.3  # Empty places let groups stand apart.
BEND = 0.4


def lattice_layout(nodes: pd.Series, pairs: pd.DataFrame, most_columns: int) -> pd.DataFrame:
    """x and y by node: a force layout, moved to the nearest free places one unit apart."""
    index = pd.Index(nodes)
    ends = np.column_stack([index.get_indexer(pairs[end]) for end in pairs])
    igraph.set_random_number_generator(random.Random(0))
    free = np.array(igraph.Graph(len(index), ends.tolist()).layout_fruchterman_reingold().coords)
    columns = min(most_columns, math.ceil(math.sqrt(PLACES_PER_NODE * len(index))))
    rows = math.ceil(PLACES_PER_NODE * len(index) / columns)
    places = np.array([(x + y % 2 / 2, y) for y in range(rows) for x in range(columns)])
    wanted = (free - free.mean(axis=0)) / free.std(axis=0).clip(min=1e-9)
    wanted = places.mean(axis=0) + 0.8 * wanted * places.std(axis=0)
    _, taken = linear_sum_assignment(cdist(wanted, places, "sqeuclidean"))
    return pd.DataFrame(places[taken], index, ["x", "y"])


def draw_links(axes: Axes, spots: pd.DataFrame, pairs: pd.DataFrame, widths: pd.Series) -> None:
    """The lines between the two columns of `pairs`, on bare axes that fit the lattice."""
    starts, ends = (spots.loc[pairs[end]].to_numpy() for end in pairs)
    lines = [_arc(start, end) for start, end in zip(starts, ends, strict=True)]
    axes.add_collection(
        LineCollection(lines, colors=style.LIGHT, linewidths=widths.tolist(), zorder=0)
    )
    axes.set_xlim(spots["x"].min() - 0.55, spots["x"].max() + 0.55)
    axes.set_ylim(spots["y"].min() - 0.7, spots["y"].max() + 0.4)
    axes.set_axis_off()


def label_below(axes: Axes, text: str, spot: pd.Series, points: float, size: float) -> None:
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.5}
    label = axes.annotate(text, (spot["x"], spot["y"]), (0, -points), textcoords="offset points")
    label.set(ha="center", va="top", size=size, bbox=backing)


def strongest(edges: pd.DataFrame, ends: list[str], each: int) -> pd.DataFrame:
    """The edges that are among the `each` most correlated of either end."""
    edges = edges.sort_values("correlation", ascending=False, kind="stable")
    touching = edges[ends].stack()
    kept = touching.groupby(touching).head(each).index.get_level_values(0)
    return edges[edges.index.isin(kept)]


def _arc(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """A straight line would run through the nodes between its ends, and seem to join them."""
    across, up = end - start
    along = np.linspace(0, 1, 16)[:, None]
    return start + along * (end - start) + BEND * along * (1 - along) * np.array([-up, across])
