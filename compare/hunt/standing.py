"""The marks of a hunt as a table and a closing line."""

from collections import Counter

from compare.harness.results.model import Exit
from compare.hunt import wording
from compare.hunt.findings import SAVED
from compare.hunt.huntfile import INTERRUPTED, NEEDS_A_LOOK, HuntRecord, Mark, SolverRecord
from puzzles.wording import plural

COLUMNS = ("submission", "result", "score", "passed", "cases")


def word(record: HuntRecord) -> str:
    return "INTERRUPTED" if record.interrupted else wording.verdict_word(record.exit_code)


def closing_line(record: HuntRecord) -> str:
    marks = record.marks
    if record.interrupted:
        left = sum(mark.result == INTERRUPTED for mark in marks)
        return f"INTERRUPTED: {left} of {plural(len(marks), 'submission')} not marked yet."
    solvers_tell_all = [it.solver for it in record.solvers] and all(
        mark.parts and all(part.solvers for part in mark.parts) for mark in marks
    )
    if solvers_tell_all and len(marks) <= 1:
        return wording.closing_line(record)
    tally = ", ".join(f"{times} {it}" for it, times in Counter(m.result for m in marks).items())
    line = f"{word(record)}: {plural(len(marks), 'submission')}: {tally}."
    hunted = [solver for solver in record.solvers if solver.kinds]
    kinds = hunted[0].left_out if hunted else ()
    omitted = "; ".join(kind for kind in kinds if all(kind in each.left_out for each in hunted))
    return f"{line} Left out: {omitted}." if omitted else line


def rows(record: HuntRecord) -> list[tuple[str, ...]]:
    groups = record.by_submission()

    def row(mark: Mark) -> tuple[str, ...]:
        counts = counted(groups.get(mark.submission, []))
        score = wording.percent(mark.score)
        return mark.submission, mark.result, score, *map("{:,}".format, counts)

    return list(map(row, record.marks))


def counted(solvers: list[SolverRecord]) -> tuple[int, int]:
    """Cases passed and tried, without the extra ones that depend on the machine's speed."""
    extra = [
        tally
        for solver in solvers
        for kind, tally in solver.kinds.items()
        if kind not in (SAVED, *solver.marked)
    ]
    passed, tried = sum(it.passed for it in solvers), sum(it.cases for it in solvers)
    return passed - sum(it.passed for it in extra), tried - sum(it.tried for it in extra)


def needing_a_look(record: HuntRecord) -> list[Mark]:
    return [mark for mark in record.marks if mark.result == NEEDS_A_LOOK]


def shortfall(mark: Mark) -> str:
    """What its solvers' own findings do not say."""
    if mark.code == Exit.OK:
        return ""
    missing = [part.algorithm for part in mark.parts if not part.solvers]
    if missing and mark.score is not None:
        return f"missing: {', '.join(missing)}"
    return mark.detail if mark.score is None else ""
