"""A hunt's findings as a person reads them in a terminal."""

from compare.cli.terminal import show, table, wrap
from compare.hunt import wording
from compare.hunt.record import FindingRecord, HuntRecord, SolverRecord


def show_diagnosis(solver: SolverRecord, among_others: bool) -> None:
    if among_others:
        show(f"== {solver.solver}")
    if solver.connected:
        show(solver.connected + "\n")
    for number, finding in enumerate(solver.findings, 1):
        _show_finding(number, finding)
    if solver.cases and not among_others:
        show(table(wording.KIND_COLUMNS, wording.kind_rows(solver)) + "\n")
        if solver.cross_checked:
            show(f"CP-SAT cross-checked {solver.cross_checked:,} of the passes.")
    for note in solver.notes:
        show(wrap(f"Note: {note}."))
    if solver.advice:
        show(wording.advice(solver))
    if among_others:
        show(wrap(wording.verdict(solver)) + "\n")


def show_in_brief(solver: SolverRecord, among_others: bool) -> None:
    show(wrap(wording.verdict(solver)))


def show_class(record: HuntRecord) -> None:
    show(f"\n{table(wording.CLASS_COLUMNS, map(wording.class_row, record.solvers))}\n")


def _show_finding(number: int, finding: FindingRecord) -> None:
    show(wrap(f"{number}. {wording.opening(finding)}") + "\n")
    if finding.pictures:
        show(wording.side_by_side(finding.pictures) + "\n")
    for remark in finding.remarks:
        show(wrap(remark))
    if finding.saved:
        show(f"Saved as {finding.saved}. Replay it with:\n  {finding.replay}\n")
