"""The report as Markdown and CSV."""

import csv
import io
import textwrap
from collections.abc import Iterator

from compare.harness.results.gaps import gap_cells
from compare.harness.results.growth import growth_notes, growth_table
from compare.harness.results.model import Run
from compare.report import content
from compare.report.disputes import disputes
from compare.report.merge import Report, Section
from compare.report.scores import scores
from compare.text import markdown_table, markdown_text, printable, spreadsheet_cell

_MOST_COUNTERS = 200
_RUN_FIELDS = (
    "wrong",
    "seconds",
    "peak_mb",
    "work",
    "cost",
    "count",
    "optimal",
    "repeat",
    "message",
)


def markdown(report: Report) -> str:
    blocks = [
        f"# Crosscheck: {report.verdict.upper()}",
        "\n".join(f"- {markdown_text(line)}" for line in content.summaries(report)),
    ]
    for section in report.sections:
        blocks += _markdown_section(section)
    blocks += ["## How it was measured", content.METHOD]
    for each in report.inputs:
        facts = (f"- {name}: {markdown_text(value)}" for name, value in content.facts(each))
        blocks += [f"### File {each.number}: {markdown_text(each.name)}", "\n".join(facts)]
    return "\n\n".join(blocks) + "\n"


def _markdown_section(section: Section) -> Iterator[str]:
    ranked = scores(section)
    yield f"## {markdown_text(section.puzzle.name)}: {section.results.verdict.upper()}"
    yield markdown_table(*content.score_table(ranked))
    yield from content.caveats(section, ranked)
    yield from map(markdown_text, content.comparisons(section))
    if section.growth:
        yield "### Growth"
        yield markdown_table(*growth_table(section.growth))
        yield from map(markdown_text, growth_notes(section.growth))
    drawn, not_drawn = disputes(section)
    for dispute in drawn:
        yield f"### Disagreement on {markdown_text(dispute.name)}: {markdown_text(dispute.finding)}"
        for caption, picture in dispute.exhibits + dispute.answers:
            if caption:
                yield f"**{markdown_text(caption)}**"
            if picture:
                # Indented, because a solver's output could close a fence.
                yield textwrap.indent(printable(picture), "    ")
        yield markdown_table(*dispute.claims)
    if not_drawn:
        yield not_drawn


def _counter(run: Run, name: str) -> float | None:
    count = (run.counters or {}).get(name)
    return int(count) if count is not None and count % 1 == 0 else count


def spreadsheet(report: Report) -> str:
    """A row for each run."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    instances = (result for section in report.sections for result in section.results.instances)
    names = (name for result in instances for run in result.runs for name in run.counters or ())
    counters = list(dict.fromkeys(names))[:_MOST_COUNTERS]
    writer.writerow(
        (
            *("puzzle", "instance", "verdict", "truth", "solver", "status", *_RUN_FIELDS),
            *("file", "complete", "seed", "timeout", "memory", "gap", "gap_over", "size"),
            *(f"counters.{printable(name)}" for name in counters),
        )
    )
    for section in report.sections:
        for result, origins in zip(section.results.instances, section.origins, strict=True):
            for run, origin in zip(result.runs, origins, strict=True):
                settings = origin.results.settings
                row = (
                    *(section.puzzle.name, result.name, result.verdict, result.truth),
                    *(run.solver, "wrong" if run.wrong else run.status),
                    *(getattr(run, name) for name in _RUN_FIELDS),
                    *(origin.name, origin.results.complete),
                    *(settings.seed, settings.timeout, settings.memory, *gap_cells(result, run)),
                    *(result.size, *(_counter(run, name) for name in counters)),
                )
                writer.writerow(map(spreadsheet_cell, row))
    return stream.getvalue()
