"""A hunt's record for people: pages that need no other file and no script, and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath

from tabulate import tabulate

from compare.hunt import wording
from compare.hunt.record import HuntRecord
from compare.templating import fill_template
from compare.text import markdown_text, printable

_LONGEST_NAME = 60
"""In characters, of up to four bytes each. A file's name may have 255 bytes."""


def page(record: HuntRecord) -> str:
    return printable(fill_template("compare.hunt", "hunt.html", record=record, words=wording))


def feedback_pages(record: HuntRecord) -> Iterator[tuple[str, str]]:
    """A file's name and its page for each submission. No page speaks of another submission."""
    groups = record.by_submission()
    for name, solvers in zip(_page_names(list(groups)), groups.values(), strict=True):
        yield f"{name}.html", page(replace(record, solvers=solvers))


def _page_names(submissions: Sequence[str]) -> Iterator[str]:
    """`class/ann/sudoku.py` beside `class/bob.py` is `ann-sudoku`. No two differ only in case."""
    levels = zip(*(PurePath(name).parent.parts for name in submissions), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    taken = set()
    for submission in submissions:
        path = "/".join(PurePath(submission).parts[shared:])
        bare = re.sub(r"\.[a-z]+(?=:|$)", "", path)
        name = stem = re.sub(r"\W+", "-", bare)[:_LONGEST_NAME].strip("-") or "solver"
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem}-{copies}"
        taken.add(name.casefold())
        yield name


def markdown(record: HuntRecord) -> str:
    lines = [f"## Crosscheck {markdown_text(wording.closing_line(record))}", ""]
    lines += _markdown_table(wording.CLASS_COLUMNS, list(map(wording.class_row, record.solvers)))
    for solver in record.solvers:
        lines += ["", f"### {markdown_text(solver.solver)}", ""]
        for number, finding in enumerate(solver.findings, 1):
            lines.append(
                f"{number}. {markdown_text(f'{wording.title(finding)}: {finding.detail}')}"
            )
        if solver.advice:
            lines += ["", markdown_text(wording.advice(solver))]
        if rows := wording.kind_rows(solver):
            lines += ["", *_markdown_table(wording.KIND_COLUMNS, rows)]
    return "\n".join(lines) + "\n"


def _markdown_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(markdown_text, row))} |" for row in [columns, *rows]]
    return [lines[0], "|---|---|" + "--:|" * (len(columns) - 2), *lines[1:]]


def latex(record: HuntRecord) -> str:
    rows = [map(printable, wording.class_row(solver)) for solver in record.solvers]
    return tabulate(rows, wording.CLASS_COLUMNS, "latex_booktabs", disable_numparse=True) + "\n"
