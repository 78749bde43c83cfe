"""Cactus and scatter plots. However many the instances, each holds a bounded number of marks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil, log10
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from compare.harness.registry import lookup
from compare.harness.results.model import Run
from compare.report import figures, growth_plots
from compare.report.merge import Report, Section
from compare.report.names import as_typed, short_names
from compare.report.scores import Score, scores

MOST_CURVES = 20
MOST_SCATTERS = 6
_MOST_STEPS = 250
_MOST_MARKED = 40
_LONGEST_IN_LEGEND = 44
_LONGEST_ON_AXIS = 34
_GRID = 50
"""A crowded scatter plot keeps one point in each square of a grid with this many a side."""
_CROWD = 500
_EDGE = 3
"""A run that solved nothing is drawn this many times above the top of the scale."""
_MARKS: dict[str, dict[str, Any]] = {
    "both solved": {"marker": "o", "color": figures.COLOURS[0], "alpha": 0.6, "mew": 0},
    "unfinished": {"marker": "^", "color": figures.COLOURS[1]},
    "wrong or crashed": {"marker": "x", "color": "#c62828", "mew": 1.4, "markersize": 5},
}

Point = tuple[float, float]
Pair = tuple[str, str]


def _extremes(ranked: Iterable[Score]) -> list[float]:
    return [time for score in ranked for time in score.times[:1] + score.times[-1:]]


def cactus_height(ranked: Sequence[Score]) -> float:
    """In inches, with its legend."""
    return 3.1 + 0.2 * min(len(ranked), MOST_CURVES)


def cactus(axes: Axes, ranked: Sequence[Score]) -> None:
    """Each solver's solved instances, from its quickest to its slowest."""
    entries = []
    names = short_names([score.solver for score in ranked], _LONGEST_IN_LEGEND)
    most = max((score.solved for score in ranked), default=0)
    for number, score in enumerate(ranked[:MOST_CURVES]):
        stride = ceil(score.solved / _MOST_STEPS) or 1
        counts = [*range(1, score.solved, stride), score.solved] if score.solved else []
        (line,) = axes.plot(
            counts,
            [max(score.times[count - 1], figures.SHORTEST) for count in counts],
            markevery=slice(-1, None) if most > _MOST_MARKED else None,
            **figures.line_style(number),
        )
        entries.append((line, names[score.solver]))
    axes.set(yscale="log", ylim=figures.decades(_extremes(ranked)), xlim=(0, max(most, 1) * 1.04))
    axes.set(xlabel="instances solved", ylabel="time on one instance")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    figures.time_ticks(axes.yaxis)
    if entries:
        figures.legend(axes, entries, loc="upper left", bbox_to_anchor=(0, -0.19), borderpad=0)


def pairs(section: Section, ranked: Sequence[Score]) -> list[Pair]:
    """Each solver with a reference that shares instances with it: the model, or else the best.

    Where the model ran more than once, a solver meets the run in its own file.
    """
    declared = lookup(section.puzzle.name).declared  # to ask what a file offers would run it
    model = next(name for name, solver in declared.items() if "model" in solver.roles)
    solvers = [score.solver for score in ranked]
    models = [name for name in solvers if as_typed(name).partition(":")[0] == model]
    models.sort(key=lambda name: as_typed(name) != model)
    order = list(dict.fromkeys(models + solvers))
    runs = {name: total.runs.keys() for name, total in section.totals.items()}
    found = []
    for place, name in enumerate(order):
        beside = [it for it in models if {*section.files[it]} & {*section.files[name]}]
        earlier = sorted(order[:place], key=lambda other: other not in beside)
        sharing = (other for other in earlier if not runs[other].isdisjoint(runs[name]))
        if (reference := next(sharing, None)) is not None:
            found.append((reference, name))
    return found[:MOST_SCATTERS]


def scatter(axes: Axes, section: Section, ranked: Sequence[Score], pair: Pair) -> None:
    """A point for each instance that both ran. Below the diagonal, the second is faster."""
    low, high = figures.decades(_extremes(score for score in ranked if score.solver in pair))
    edge = high * _EDGE

    def position(run: Run) -> float:
        return max(run.seconds, figures.SHORTEST) if run.stands else edge

    points: dict[str, list[Point]] = {kind: [] for kind in _MARKS}
    across, up = (section.totals[name].runs for name in pair)
    for index, first in across.items():
        if second := up.get(index):
            points[_kind(first, second)].append((position(first), position(second)))
    axes.plot([low, edge], [low, edge], color="#8a929c", linewidth=0.8)
    for rule in (axes.axhline, axes.axvline):
        rule(edge, color="#8a929c", linewidth=0.8, linestyle=":")
    entries = []
    for kind, own in points.items():
        if own:
            xs, ys = zip(*_thinned(own, log10(edge / low)), strict=True)
            entries.append((axes.plot(xs, ys, linestyle="", **_MARKS[kind])[0], kind))
    limits = low, edge * 1.6
    axes.set(xscale="log", yscale="log", xlim=limits, ylim=limits, box_aspect=1)
    names = short_names([score.solver for score in ranked], _LONGEST_ON_AXIS)
    axes.set(xlabel=names[pair[0]], ylabel=names[pair[1]])
    for axis in (axes.xaxis, axes.yaxis):
        figures.time_ticks(axis, 5)
    figures.legend(
        axes,
        entries,
        loc="lower center",
        bbox_to_anchor=(0.42, 1),
        ncols=3,
        fontsize=7.5,
        handletextpad=0,
        columnspacing=0.4,
    )


def _kind(first: Run, second: Run) -> str:
    if first.failed or second.failed:
        return "wrong or crashed"
    return "both solved" if first.stands and second.stands else "unfinished"


def _thinned(points: list[Point], decades: float) -> Iterable[Point]:
    """Unlike a sample, this keeps every outlier."""
    if len(points) <= _CROWD:
        return points
    scale = _GRID / decades
    return {(round(log10(x) * scale), round(log10(y) * scale)): (x, y) for x, y in points}.values()


def sheet(report: Report, kind: figures.Kind) -> bytes:
    """A PDF begins with the pages on growth. An SVG has but one page, so it holds that plot too."""
    if kind == "svg":
        return b"".join(figures.render(page, kind) for page in _overview(report, with_growth=True))
    first = (page for each in report.sections if each.growth for page in growth_plots.pages(each))
    return figures.pdf(chain(first, _overview(report, with_growth=False)))


def _overview(report: Report, with_growth: bool) -> Iterator[Figure]:
    """One figure: for each puzzle the cactus plot, then rows of scatter plots."""
    columns, row_height = 3, 3.4
    parts = []
    for section in report.sections:
        ranked = scores(section)
        paired = pairs(section, ranked)
        heights = [cactus_height(ranked)] + [row_height] * ceil(len(paired) / columns)
        if with_growth and section.growth:
            heights.append(growth_plots.size_of(section)[1])
        parts.append((section, ranked, paired, heights))
    totals = [sum(heights) + 0.4 for *_, heights in parts]
    with figures.figure(10, sum(totals)) as drawing:
        bands = drawing.subfigures(len(parts), squeeze=False, height_ratios=totals)[:, 0]
        for band, (section, ranked, paired, heights) in zip(bands, parts, strict=True):
            results = section.results
            flag = "" if results.complete else ", incomplete"
            band.suptitle(f"{results.puzzle}: {results.verdict.upper()}{flag}", weight="bold")
            top, *rows = band.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
            cactus(top.subplots(), ranked)
            if with_growth and section.growth:
                growth_plots.draw(rows.pop(), section)
            grids = [row.add_gridspec(1, columns) for row in rows]
            for place, pair in enumerate(paired):
                row, column = divmod(place, columns)
                scatter(rows[row].add_subplot(grids[row][column]), section, ranked, pair)
        yield drawing
