"""The report as a fragment for `\\input`. Only its plot of growth needs a package."""

from collections.abc import Iterator

from compare.harness.results.growth import AtSize, growth_notes, growth_table
from compare.harness.results.summary import Table
from compare.report import content
from compare.report.merge import Report, Section
from compare.report.scores import scores
from compare.text import latex_table, latex_text

_MOST_ROWS = 40
"""A tabular does not break across pages, so a long one is cut between two solvers."""


def _table(table: Table) -> str:
    return latex_table(*table) + r"\medskip"


def _growth_tables(by_solver: dict[str, list[AtSize]]) -> Iterator[str]:
    together = max(_MOST_ROWS // max(map(len, by_solver.values())), 1)
    rows = list(by_solver.items())
    for start in range(0, len(rows), together):
        yield _table(growth_table(dict(rows[start : start + together])))


def _growth_plot(section: Section) -> str:
    places = content.size_places(section)
    ticks = content.size_ticks(section)
    lines = [
        r"% The plot appears if the preamble has \usepackage{pgfplots}.",
        r"\ifdefined\pgfplotsset",
        r"\begin{tikzpicture}",
        r"\begin{semilogyaxis}[xlabel={size}, ylabel={median time (s)}, legend cell align=left,",
        r"  legend style={at={(0,-0.22)}, anchor=north west, draw=none},",
        f"  xtick={{{','.join(f'{places[size]:g}' for size in ticks)}}},",
        f"  xticklabels={{{','.join(f'{{{latex_text(size)}}}' for size in ticks)}}}]",
    ]
    for solver, row in section.growth.items():
        if points := [f"({places[at.size]:g},{at.seconds:.3g})" for at in row if at.seconds]:
            lines.append(rf"\addplot coordinates {{{' '.join(points)}}};")
            lines.append(rf"\addlegendentry{{{latex_text(solver)}}}")
    return "\n".join([*lines, r"\end{semilogyaxis}", r"\end{tikzpicture}", r"\fi"])


def latex(report: Report) -> str:
    blocks = [rf"\paragraph{{Crosscheck: {report.verdict.upper()}}}"]
    blocks += map(latex_text, content.summaries(report))
    for section in report.sections:
        ranked = scores(section)
        blocks.append(rf"\paragraph{{{latex_text(section.puzzle.name)}}}\mbox{{}}")
        blocks.append(_table(content.score_table(ranked)))
        blocks += map(
            latex_text, [*content.caveats(section, ranked), *content.comparisons(section)]
        )
        if section.growth:
            blocks += [r"\paragraph{Growth}\mbox{}", *_growth_tables(section.growth)]
            blocks += map(latex_text, growth_notes(section.growth))
            if any(at.seconds for row in section.growth.values() for at in row):
                blocks.append(_growth_plot(section))
    blocks += [r"\paragraph{How it was measured}", latex_text(content.METHOD)]
    for each in report.inputs:
        facts = " ".join(f"{name}: {value}." for name, value in content.facts(each))
        blocks.append(latex_text(f"File {each.number}, {each.name}. {facts}"))
    return "\n\n".join(blocks) + "\n"
