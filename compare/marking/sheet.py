"""The marks as CSV, with a row for each submission."""

import csv
import io
from dataclasses import dataclass, field
from math import floor
from pathlib import Path

from compare.hunt.huntfile import HuntRecord, Mark, SolverRecord
from compare.hunt.standing import counted
from compare.text import spreadsheet_cell
from puzzles.errors import InputError

_FIRST = ("solver", "result", "passed", "cases", "seconds", "detail", "saved", "score", "findings")
_LAST = ("page", "rules")
"""Between them stand the kinds and the algorithms. Any after them are the instructor's own."""

Row = dict[str, object]


@dataclass
class Sheet:
    """One that was written before, and may since have been edited."""

    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    delimiter: str = ","

    @property
    def names(self) -> list[str]:
        return [str(row["solver"]).removeprefix("'") for row in self.rows]

    @property
    def own_columns(self) -> list[str]:
        return self.columns[self.columns.index("rules") + 1 :] if "rules" in self.columns else []


def read(path: Path) -> Sheet:
    """Empty if there is none."""
    try:
        text = path.read_text("utf-8-sig") if path.is_file() else ""
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8; save it as CSV UTF-8", str(path)) from None
    after_first_name = text.replace('"', "", 2).removeprefix("solver")[:1]
    if not text.lstrip('"').startswith("solver") or after_first_name not in (",", ";"):
        return Sheet()
    reader = csv.DictReader(io.StringIO(text), delimiter=after_first_name, restval="")
    try:
        rows: list[Row] = [dict(row) for row in reader if any(row.values())]
    except csv.Error as error:
        raise InputError(f"damaged table of marks: {error}", str(path)) from None
    return Sheet(list(reader.fieldnames or ()), rows, after_first_name)


def as_csv(record: HuntRecord, earlier: Sheet | None = None) -> str:
    """The rows of `earlier` stay as they are, unless their submission is in the record."""
    earlier, groups, kinds = earlier or Sheet(), record.by_submission(), record.marked
    fresh = {
        row["solver"]: row
        for row in (_row(mark, groups.get(mark.submission, []), kinds) for mark in record.marks)
    }
    before = earlier.rows
    if "rules" not in earlier.columns:  # Such a table has a row for each algorithm.
        before = [row for row in before if str(row["solver"]).rpartition(":")[0] not in fresh]
    kept = [row for row in before if row["solver"] not in fresh]
    rows = []
    for old in before:
        new = fresh.pop(old["solver"], None)
        rows.append({it: old[it] for it in earlier.own_columns} | new if new else old)
    rows += fresh.values()
    fixed = {*_FIRST, *_LAST, *earlier.own_columns}
    middle = [*(earlier.columns if kept else ()), *kinds, *(it for row in rows for it in row)]
    used = (it for it in dict.fromkeys(middle) if it is not None and it not in fixed)
    columns = [*_FIRST, *used, *_LAST, *earlier.own_columns]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=earlier.delimiter)
    writer.writerow(map(spreadsheet_cell, columns))
    writer.writerows([row.get(column) for column in columns] for row in rows)
    return text.getvalue()


def _row(mark: Mark, solvers: list[SolverRecord], kinds: list[str]) -> Row:
    gravest = next((it for it in solvers if it.exit_code == mark.code), None)
    found: list[str] = [finding.finding for solver in solvers for finding in solver.findings]
    found += [f"missing {part.algorithm}" for part in mark.parts if not part.solvers]
    passed, cases = counted(solvers)
    row: Row = {
        "solver": mark.submission,
        "result": mark.result,
        "passed": passed,
        "cases": cases,
        "seconds": round(sum(it.seconds for it in solvers), 1),
        "detail": mark.detail,
        "saved": gravest.saved if gravest else "",
        "score": mark.score,
        "findings": "; ".join(found),
        **{kind: _share(solvers, kind) for kind in kinds},
        **{f"score of {part.algorithm}": part.score for part in mark.parts if mark.parts[1:]},
        "page": mark.page,
        "rules": mark.rules,
    }
    return {column: spreadsheet_cell(cell) for column, cell in row.items()}


def _share(solvers: list[SolverRecord], kind: str) -> float | None:
    """Not `3/12`, which a spreadsheet takes for a date. Only a clean sheet rounds to 1."""
    tallies = [solver.kinds[kind] for solver in solvers if kind in solver.marked]
    passed, tried = sum(it.passed for it in tallies), sum(it.tried for it in tallies)
    return floor(1000 * passed / (tried or 1)) / 1000 if tallies else None
