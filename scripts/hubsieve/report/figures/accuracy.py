"""Accuracy: held out beside in sample, along rankings, and along modules."""

from itertools import cycle

import numpy as np
from matplotlib.ticker import MaxNLocator

from hubsieve.rankings.registry import METHODS
from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

PROTOCOLS = {"held_out": "Held out", "in_sample": "In sample"}


def held_out(results: Results) -> Drawing | None:
    if results.discovered or not results.classes:
        return None
    table = results["comparison/accuracy"].query("size in ('own', 'best')")
    share = results.headline
    figure, both = style.panels(2, 2, 0.8 + 0.25 * table.groupby("size")["method"].nunique().max())
    for axes, size, title in zip(both, ("own", "best"), ("Signatures", "Rankings"), strict=True):
        own, held = (
            table[(table["size"] == size) & (table["protocol"] == protocol)].set_index("method")
            for protocol in ("in_sample", "held_out")
        )
        held = held.reindex(own.index).sort_values(share, na_position="first", kind="stable")
        own, rows = own.loc[held.index], np.arange(len(own))
        axes.hlines(rows, held[f"{share}_low"], held[f"{share}_high"], color=style.ACCENT, lw=1.2)
        marks = [
            *axes.plot(held[share], rows, "o", c=style.ACCENT, ms=5),
            *axes.plot(own[share], rows, "D", mfc="none", mec=style.INK, ms=5.5, mew=0.8),
        ]
        alone = held[share].isna().map({True: ", in sample only", False: ""})
        axes.set_yticks(rows, [f"{TITLES[m]} ({n:,}){alone[m]}" for m, n in own["n_genes"].items()])
        axes.set(title=f"{title} (genes)", xlabel=results.measure)
        style.percent_axis(axes.xaxis)
        axes.grid(axis="x", lw=0.3)
    style.legend_below(figure, marks, PROTOCOLS.values())
    return Drawing(figure, table)


def accuracy_curves(results: Results) -> Drawing | None:
    if (table := results["comparison/curves"]).empty:
        return None
    share = results.headline
    rivals = [method for method in METHODS if method not in ("hssg", "fisher", "random")]
    looks = {
        method: {"c": colour, "ls": dashes, "lw": 1.1}
        for method, colour, dashes in zip(rivals, cycle(style.OTHER_COLOURS), cycle(("-", "--")))
    }
    looks |= {"random": {"c": style.GREY, "ls": ":"}, "hssg": {"c": style.INK, "lw": 2}}
    protocols = [protocol for protocol in PROTOCOLS if protocol in set(table["protocol"])]
    # Random draws squeeze the other curves together, so a second row leaves them out.
    rows = [table]
    if table["method"].eq("random").any():
        rows.append(table.query("method != 'random'"))
    figure = style.canvas(0.8 + 2.8 * len(rows))
    grid, lines = figure.subplots(len(rows), len(protocols), sharey="row", squeeze=False), {}
    for row, shown in zip(grid, rows, strict=True):
        for axes, protocol in zip(row, protocols, strict=True):
            for method, look in looks.items():
                if len(own := shown[(shown["protocol"] == protocol) & (shown["method"] == method)]):
                    (lines[TITLES[method]],) = axes.plot(own["n_genes"], own[share], **look)
            style.log_axis(axes)
            style.percent_axis(axes.yaxis)
            title = PROTOCOLS[protocol] if shown is table else f"{PROTOCOLS[protocol]}, enlarged"
            axes.set(title=title, xlabel="Genes")
        row[0].set_ylabel(results.measure)
    if shown is not table:
        low, high = shown[share].quantile([0.1, 1])
        grid[1, 0].set_ylim(low - 0.01, high + 0.005)
    style.legend_below(figure, list(lines.values())[::-1], list(lines)[::-1])
    return Drawing(figure, table)


def half_split(results: Results) -> Drawing | None:
    if (table := results["comparison/half_split"]).empty:
        return None
    figure, both = style.panels(2, 2, 2.8)
    both[1].sharey(both[0])
    titles = {"first_half": "The half that ranks the genes", "second_half": "The other half"}
    for axes, (half, title) in zip(both, titles.items(), strict=True):
        lines = []
        for method, colour in (("hssg", style.INK), ("limma", style.ACCENT)):
            own = table[table["method"] == method]
            lines += axes.plot(
                own["n_genes"], own[half], "o-", c=colour, markevery=list(own["chosen"])
            )
        style.log_axis(axes)
        axes.set(title=title, xlabel="Genes", ylabel=results.measure)
        style.percent_axis(axes.yaxis)
    style.legend_below(figure, lines, ["HSSG", "limma"])
    return Drawing(figure, table)


def module_curve(results: Results) -> Drawing | None:
    if (table := results["network/modules"]).empty:
        return None
    figure, (axes,) = style.panels(1, 1, 3)
    marks = axes.plot(table["module"], table["accuracy_keeping_all"], ".-", c=style.GREY)
    for kept, marker in ((True, "o"), (False, "x")):
        own = table[table["kept"] == kept]
        marks += axes.plot(own["module"], own["accuracy"], c=style.ACCENT, ls="", marker=marker)
    axes.set(xlabel="Module", ylabel=results.measure, xlim=(0.5, table["module"].max() + 0.5))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    style.percent_axis(axes.yaxis)
    style.legend_below(figure, marks, ["All so far", "Tried and kept", "Tried and dropped"])
    return Drawing(figure, table)
