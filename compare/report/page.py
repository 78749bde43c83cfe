"""The report as one HTML page that needs no other file, no network and no script."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup, escape
from matplotlib.figure import Figure

from compare.harness.results.growth import growth_notes, growth_table
from compare.report import content, figures, growth_plots, plots
from compare.report.disputes import disputes
from compare.report.merge import Report, Section
from compare.report.scores import scores
from compare.templating import fill_template
from compare.text import printable
from puzzles.wording import plural


def page(report: Report) -> str:
    text = fill_template(
        "compare.report",
        "report.html",
        verdict=report.verdict,
        summaries=content.summaries(report),
        sections=[_section(section) for section in report.sections],
        files=[(each, content.facts(each)) for each in report.inputs],
        method=content.METHOD,
        most_curves=plots.MOST_CURVES,
        most_scatters=plots.MOST_SCATTERS,
    )
    return printable(text)


def _section(section: Section) -> dict[str, Any]:
    ranked = scores(section)
    drawn, not_drawn = disputes(section)
    name = section.puzzle.name
    pairs = plots.pairs(section, ranked)
    references = dict.fromkeys(reference for reference, _ in pairs)
    return {
        "name": name,
        "verdict": section.results.verdict,
        "count": len(section.results.instances),
        "size": plural(len(section.results.instances), "instance"),
        "scores": content.score_table(ranked),
        "caveats": list(content.caveats(section, ranked)),
        "comparisons": content.comparisons(section),
        "growth": _growth(section) if section.growth else None,
        "cactus": _inline(
            lambda drawing: plots.cactus(drawing.subplots(), ranked),
            (5.2, plots.cactus_height(ranked)),
            f"{name}: cactus plot",
        ),
        "scatters": [
            _inline(
                partial(_scatter, section=section, ranked=ranked, pair=pair),
                (3.5, 3.5),
                f"{name}: {pair[1]} against {pair[0]}",
            )
            for pair in pairs
        ],
        "references": list(references),
        "disputes": drawn,
        "not_drawn": not_drawn,
        "instances": content.instance_table(section, ranked),
    }


def _scatter(drawing: Figure, **what: Any) -> None:
    plots.scatter(drawing.subplots(), **what)


def _growth(section: Section) -> dict[str, Any]:
    draw, size = partial(growth_plots.draw, section=section), growth_plots.size_of(section)
    return {
        "plot": _inline(draw, size, f"{section.puzzle.name}: growth with size"),
        "table": growth_table(section.growth),
        "notes": list(growth_notes(section.growth)),
    }


def _inline(draw: Callable[[Figure], None], size: tuple[float, float], title: str) -> Markup:
    with figures.figure(*size) as drawing:
        draw(drawing)
        svg = figures.render(drawing, "svg").decode()
    # Every plot numbers its groups from 1, and nothing refers to them.
    body = re.sub(r'<g id="[^"]*"', "<g", svg.partition("<svg")[2])
    return Markup(f'<svg role="img" aria-label="{escape(title)}"{body}')
