"""Matplotlib, set up so that names stay text and the same results give the same bytes."""

import io
import logging
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil, floor, log10
from typing import Any, Literal

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure, FigureBase
from matplotlib.ticker import LogLocator, NullLocator

from compare.harness.results.summary import duration

Kind = Literal["svg", "pdf"]

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#6f4e9c", "#4d4d4d")
"""Told apart with the common kinds of colour blindness. Red is kept for wrong answers."""
SHORTEST = 1e-6
_MARKERS = "os^Dv"
_DASHES = ("-", "--", ":", "-.")
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "crosscheck",
    "pdf.fonttype": 42,
    "figure.constrained_layout.h_pad": 0.07,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a929c",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
    "lines.markersize": 4,
}
_NO_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": {"CreationDate": None},
}


@contextmanager
def figure(width: float, height: float) -> Iterator[Figure]:
    """In inches. Draw and render it inside the block, where the user's own style is set aside."""
    with matplotlib.style.context(["default", _STYLE]):
        yield Figure((width, height), layout="constrained")


def render(drawing: Figure, kind: Kind) -> bytes:
    if kind == "pdf":
        return pdf([drawing])
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # Its reader's fonts draw the text.
        drawing.savefig(stream, format=kind, metadata=_NO_METADATA[kind])
    return stream.getvalue()


def pdf(pages: Iterable[Figure]) -> bytes:
    """Each page is saved before the next is asked for."""
    stream = io.BytesIO()
    with (
        warnings.catch_warnings(record=True, action="always") as caught,
        matplotlib.style.context(["default", _STYLE]),
        PdfPages(stream, metadata=_NO_METADATA["pdf"]) as book,
    ):
        for page in pages:
            book.savefig(page)
    if any("missing from" in str(each.message) for each in caught):
        logging.getLogger(__name__).warning("the PDF's font lacks some letters; SVG keeps them")
    return stream.getvalue()


def decades(times: Iterable[float]) -> tuple[float, float]:
    """Powers of ten on both sides of the times."""
    exponents = [log10(max(time, SHORTEST)) for time in times] or [-1]
    return 10.0 ** floor(min(exponents) - 0.05), 10.0 ** ceil(max(exponents) + 0.05)


def line_style(number: int) -> dict[str, Any]:
    return {
        "color": COLOURS[number % len(COLOURS)],
        "linestyle": _DASHES[number // len(COLOURS) % len(_DASHES)],
        "marker": _MARKERS[number % len(_MARKERS)],
    }


def legend(owner: Axes | FigureBase, entries: Sequence[tuple[Artist, str]], **placing: Any) -> None:
    # Names go in afterwards: some versions drop an entry whose name begins with an underscore.
    box = owner.legend([handle for handle, _ in entries], ["name"] * len(entries), **placing)
    for text, (_, name) in zip(box.get_texts(), entries, strict=True):
        text.set_text(name)


def time_ticks(axis: Axis, most: int = 8) -> None:
    """For a logarithmic axis of seconds."""
    axis.set_major_locator(LogLocator(numticks=most))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda seconds, _: duration(seconds))
