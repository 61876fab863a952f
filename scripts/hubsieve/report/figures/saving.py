"""Lay figures out, and save each as PNG and PDF beside its table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import matplotlib as mpl
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from hubsieve.files import store
from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing


def laid_out(
    figures: Mapping[str, Callable[[], Drawing | None]], simulated: bool
) -> Iterator[tuple[str, Drawing]]:
    """Those that have something to show, ready to save."""
    with mpl.rc_context(style.RC):  # type: ignore[arg-type]
        for name, draw in figures.items():
            if drawing := draw():
                figure = FigureCanvasAgg(drawing.figure).figure
                if simulated:
                    figure.suptitle("Simulated data", x=0.995, ha="right", size=7.5, c=style.GREY)
                _pin_empty_labels(figure)
                # Laying out is the slow part; once serves both formats.
                figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
                figure.set_layout_engine(None)
                yield name, drawing


def _pin_empty_labels(figure: Figure) -> None:
    """Matplotlib would measure every tick again to place them, at each drawing."""
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if not axis.get_label_text():
                axis.set_label_coords(0.5, 0.5)


def save_all(drawings: Iterable[tuple[str, Drawing]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, drawing in drawings:
        store.write_tsv(drawing.table, folder / f"{name}.tsv")
        with store.atomic(folder / f"{name}.png") as partial_file:
            _save_png(drawing.figure, partial_file)
        with store.atomic(folder / f"{name}.pdf") as partial_file:
            drawing.figure.savefig(partial_file, format="pdf", metadata={"CreationDate": None})


def _save_png(figure: Figure, path: Path) -> None:
    """Without the alpha channel, light packing gives as small a file in half of the time."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image.save(path, "png", compress_level=3, dpi=(figure.dpi, figure.dpi))
