"""A hunt's findings as a person reads them in a terminal."""

from compare.cli.terminal import show, table, wrap
from compare.hunt import standing, wording
from compare.hunt.huntfile import FindingRecord, HuntRecord, Mark, SolverRecord
from compare.hunt.locate import hints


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


def show_in_brief(mark: Mark) -> None:
    score = "" if mark.score is None else f", {wording.percent(mark.score)}"
    show(wrap(f"{mark.submission}: {mark.result}{score}"))


def show_class(record: HuntRecord) -> None:
    show(f"\n{table(standing.COLUMNS, standing.rows(record))}\n")


def show_solvers(record: HuntRecord) -> None:
    show(f"\n{table(wording.CLASS_COLUMNS, map(wording.class_row, record.solvers))}\n")


def show_doubts(record: HuntRecord) -> None:
    if marks := standing.needing_a_look(record):
        show("These need a look, and have no score:")
        for mark in marks:
            show(wrap(f"{mark.submission}: {mark.detail.partition(chr(10))[0]}", "  "))
            if mark.draft:
                show(f"    {mark.draft}")
        if any(mark.draft for mark in marks):
            show(wrap("Put each adapter right, then give the same command with --resume."))
        show()


def _show_finding(number: int, finding: FindingRecord) -> None:
    show(wrap(f"{number}. {wording.opening(finding)}") + "\n")
    if finding.pictures:
        show(wording.side_by_side(finding.pictures) + "\n")
    for remark in finding.remarks:
        show(wrap(remark))
    for hint in hints.shown(finding):
        show(f"{wrap(hint.sentence)}\n{hint.code}".rstrip())
    if finding.saved:
        again = f" Replay it with:\n  {finding.replay}" if finding.replay else ""
        show(f"Saved as {finding.saved}.{again}\n")
