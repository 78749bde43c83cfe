"""The report as Markdown, LaTeX and CSV."""

import csv
import io
import textwrap
from collections.abc import Iterator

from compare.harness.results.gaps import gap_cells
from compare.report import content
from compare.report.content import Table
from compare.report.disputes import disputes
from compare.report.merge import Report, Section
from compare.report.scores import scores
from compare.text import markdown_text, printable, spreadsheet_cell

_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        # After the end of a row, [ and * would be read as its options; -- would be a dash.
        **{character: f"{{{character}}}" for character in "[]*"},
        "-": "-{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
    }
)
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


def markdown_table(table: Table) -> str:
    rule = ["---" if column < table.left else "--:" for column in range(len(table.headers))]
    head, *rows = ([markdown_text(cell) for cell in row] for row in (table.headers, *table.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))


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
    yield markdown_table(content.score_table(ranked))
    yield from content.caveats(section, ranked)
    drawn, not_drawn = disputes(section)
    for dispute in drawn:
        yield f"### Disagreement on {markdown_text(dispute.name)}: {markdown_text(dispute.finding)}"
        for caption, picture in dispute.exhibits + dispute.answers:
            if caption:
                yield f"**{markdown_text(caption)}**"
            if picture:
                # Indented, because a solver's output could close a fence.
                yield textwrap.indent(printable(picture), "    ")
        yield markdown_table(dispute.claims)
    if not_drawn:
        yield not_drawn


def latex_text(text: str) -> str:
    return " ".join(printable(text).split()).translate(_LATEX)


def _latex_table(table: Table) -> str:
    columns = "l" * table.left + "r" * (len(table.headers) - table.left)
    head, *rows = (
        " & ".join(map(latex_text, row)) + r" \\" for row in (table.headers, *table.rows)
    )
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *rows, r"\hline"]
    return "\n".join([r"\noindent", *lines, r"\end{tabular}"])


def latex(report: Report) -> str:
    """A fragment for `\\input`, which needs no package."""
    blocks = [rf"\paragraph{{Crosscheck: {report.verdict.upper()}}}"]
    blocks += map(latex_text, content.summaries(report))
    for section in report.sections:
        ranked = scores(section)
        blocks.append(rf"\paragraph{{{latex_text(section.puzzle.name)}}}\mbox{{}}")
        blocks.append(_latex_table(content.score_table(ranked)))
        blocks += map(latex_text, content.caveats(section, ranked))
    blocks += [r"\paragraph{How it was measured}", latex_text(content.METHOD)]
    for each in report.inputs:
        facts = " ".join(f"{name}: {value}." for name, value in content.facts(each))
        blocks.append(latex_text(f"File {each.number}, {each.name}. {facts}"))
    return "\n\n".join(blocks) + "\n"


def spreadsheet(report: Report) -> str:
    """A row for each run."""
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(
        (
            *("puzzle", "instance", "verdict", "truth", "solver", "status", *_RUN_FIELDS),
            *("file", "complete", "seed", "timeout", "memory", "gap", "gap_over"),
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
                )
                writer.writerow(map(spreadsheet_cell, row))
    return stream.getvalue()
