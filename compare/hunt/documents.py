"""A hunt's record for people: pages that need no other file and no script, and tables."""

from compare.hunt import standing, wording
from compare.hunt.huntfile import HuntRecord
from compare.hunt.locate import hints
from compare.templating import fill_template
from compare.text import latex_table, latex_text, markdown_table, markdown_text, printable


def page(record: HuntRecord) -> str:
    values = {"record": record, "words": wording, "standing": standing, "hints": hints}
    return printable(fill_template("compare.hunt", "hunt.html", **values))


def markdown(record: HuntRecord) -> str:
    lines = [f"## Crosscheck {markdown_text(standing.closing_line(record))}", ""]
    lines.append(markdown_table(standing.COLUMNS, standing.rows(record), left=2))
    for mark in filter(standing.shortfall, record.marks):
        lines += ["", markdown_text(f"{mark.submission}: {standing.shortfall(mark)}")]
    for solver in record.solvers:
        lines += ["", f"### {markdown_text(solver.solver)}", ""]
        for number, finding in enumerate(solver.findings, 1):
            lines.append(
                f"{number}. {markdown_text(f'{wording.title(finding)}: {finding.detail}')}"
            )
        if solver.advice:
            lines += ["", markdown_text(wording.advice(solver))]
        if rows := wording.kind_rows(solver):
            lines += ["", markdown_table(wording.KIND_COLUMNS, rows, left=2)]
    return "\n".join(lines) + "\n"


def latex(record: HuntRecord) -> str:
    """A fragment for `\\input`, which needs no package."""
    word, _, rest = standing.closing_line(record).partition(": ")
    table = latex_table(standing.COLUMNS, standing.rows(record), left=2)
    return f"\\paragraph{{Crosscheck: {word}}}\n\n{latex_text(rest)}\n\n{table}\n"
