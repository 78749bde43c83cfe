"""The plot of growth, and for a PDF its table."""

from collections.abc import Callable, Iterator
from operator import attrgetter, methodcaller
from typing import Any

from matplotlib.figure import Figure, FigureBase
from matplotlib.ticker import NullLocator

from compare.harness.results.growth import AtSize, growth_notes, growth_table
from compare.harness.results.summary import amount, counter_names
from compare.report import content, figures
from compare.report.merge import Section
from compare.report.names import short_names

_WIDTH = 7.0
_ROW_HEIGHT = 0.2
_MOST_CURVES = 20
_LONGEST_NAME = 44


def size_of(section: Section) -> tuple[float, float]:
    """In inches, with its legend."""
    return _WIDTH, 3.0 + _ROW_HEIGHT * ((min(len(section.growth), _MOST_CURVES) + 1) // 2)


def draw(drawing: FigureBase, section: Section) -> None:
    """Median time by size, and beside it median work, or else the first counter."""
    measures: dict[str, Callable[[AtSize], float | None]] = {"time": attrgetter("seconds")}
    if any(at.work for row in section.growth.values() for at in row):
        measures["work"] = attrgetter("work")
    else:
        runs = (run for row in section.growth.values() for at in row for run in at.runs)
        measures |= {name: methodcaller("counter", name) for name in counter_names(runs)[:1]}
    places, ticks = content.size_places(section), content.size_ticks(section)
    names = short_names(section.growth, _LONGEST_NAME)
    entries = {}
    panels = drawing.subplots(1, len(measures), squeeze=False)[0]
    for axes, (name, measure) in zip(panels, measures.items(), strict=True):
        for number, (solver, row) in enumerate(list(section.growth.items())[:_MOST_CURVES]):
            heights: list[Any] = [measure(at) or None for at in row]
            line = axes.plot([places[at.size] for at in row], heights, **figures.line_style(number))
            entries[solver] = line[0], names[solver]
        found = [it for row in section.growth.values() for at in row if (it := measure(at))]
        axes.set_ylim(figures.decades(found))
        axes.set(yscale="log", xlabel="size", ylabel=f"median {name}")
        axes.set_xticks([places[size] for size in ticks], ticks)
        margin = 0.04 * (max(places.values()) - min(places.values())) or 1
        axes.set_xlim(min(places.values()) - margin, max(places.values()) + margin)
        if axes is panels[0]:
            figures.time_ticks(axes.yaxis)
        else:
            axes.yaxis.set_minor_locator(NullLocator())
            axes.yaxis.set_major_formatter(lambda work, _: amount(work))
    figures.legend(drawing, list(entries.values()), loc="outside lower left", ncols=2)


def pages(section: Section) -> Iterator[Figure]:
    """The plot on a page of its own, as `\\includegraphics` wants it, and then the table."""
    with figures.figure(*size_of(section)) as drawing:
        draw(drawing, section)
        yield drawing
    names = short_names(section.growth, _LONGEST_NAME)
    shortened = {names[solver]: row for solver, row in section.growth.items()}
    table, notes = growth_table(shortened), list(growth_notes(shortened))
    lines = len(table.rows) + len(notes) + 2
    with figures.figure(10, _ROW_HEIGHT * lines) as drawing:
        axes = drawing.subplots()
        axes.set_axis_off()
        rows = [list(row) for row in (table.headers, *table.rows)]
        grid = axes.table(rows, loc="upper left", cellLoc="right", edges="open")
        grid.auto_set_font_size(False)
        grid.auto_set_column_width(range(len(table.headers)))
        for (row, column), cell in grid.get_celld().items():
            cell.set_height(1 / lines)
            cell.set_text_props(
                ha="right" if column else "left", weight="normal" if row else "bold"
            )
        axes.text(0.02, 0, "\n".join(notes), fontsize=8, va="bottom")
        yield drawing
