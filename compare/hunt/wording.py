"""The sentences and tables that the terminal, the pages and the marks all share."""

from collections import Counter
from itertools import zip_longest

from compare.harness.results.model import Exit
from compare.hunt.findings import SAVED
from compare.hunt.huntfile import FindingRecord, HuntRecord, SolverRecord
from compare.hunt.locate import hints
from puzzles.errors import Mention, as_flag
from puzzles.wording import plural

KIND_COLUMNS = ("kind of case", "", "passed", "tried")
CLASS_COLUMNS = ("solver", "result", "passed", "cases", "score")
_WIDTH = 80
_GAP = 2


def verdict_word(code: Exit) -> str:
    return {Exit.OK: "PASS", Exit.WRONG: "FAIL"}.get(code, "UNDECIDED")


def verdict(solver: SolverRecord) -> str:
    return solver.verdict or f"{verdict_word(solver.exit_code)}: {solver.solver}: {solver.result}."


def closing_line(record: HuntRecord) -> str:
    if len(record.solvers) == 1:
        return verdict(record.solvers[0])
    results = Counter(solver.result for solver in record.solvers)
    tally = ", ".join(f"{times} {result}" for result, times in results.items())
    line = f"{verdict_word(record.exit_code)}: {plural(len(record.solvers), 'solver')}: {tally}."
    hunted = [solver for solver in record.solvers if solver.kinds]
    kinds = hunted[0].left_out if hunted else ()
    omitted = "; ".join(kind for kind in kinds if all(kind in each.left_out for each in hunted))
    return f"{line} Left out: {omitted}." if omitted else line


def title(finding: FindingRecord) -> str:
    if finding.finding == "unchecked givens":
        return "It assumes that the givens don't clash"
    name = finding.finding.capitalize()
    if finding.kind is None:
        return name
    where = "a saved case" if finding.kind == SAVED else f'a case of the kind "{finding.kind}"'
    shrunk = f", shrunk in {plural(finding.shrinks, 'step')}" if finding.shrinks else ""
    return f"{name} on {where}{shrunk}"


def detail(finding: FindingRecord) -> str:
    """Nothing if the remarks say it. It may begin with a name, so it is not made a sentence."""
    return "" if finding.remarks else finding.detail.rstrip(".")


def spread(finding: FindingRecord) -> str:
    """The kinds that showed it, beyond the one in its title."""
    if finding.finding == "unchecked givens":
        remedy = f"{as_flag(Mention('valid-only'))} leaves out such puzzles."
        return f"Seen on: {'; '.join(finding.kinds)}. {remedy}"
    others = "; ".join(kind for kind in finding.kinds if kind != finding.kind)
    return others and f"Also seen on: {others}."


def opening(finding: FindingRecord) -> str:
    return (
        f"{': '.join(filter(None, [title(finding), detail(finding)]))}. {spread(finding)}".strip()
    )


def evidence(finding: FindingRecord) -> str:
    """The whole finding as plain text."""
    parts = [opening(finding), side_by_side(finding.pictures), "\n".join(finding.remarks)]
    parts.append(hints.as_text(finding))
    if finding.input:
        parts.append(f"The case, as {finding.saved or 'case.txt'}:\n{finding.input}")
    if finding.replay:
        parts.append(f"Replay it with:\n{finding.replay}")
    return "\n\n".join(filter(None, parts))


def side_by_side(pictures: list[tuple[str, str]]) -> str:
    """Or one below another, if they are too wide for a terminal."""
    blocks = [f"{title}\n{picture}".strip("\n").splitlines() for title, picture in pictures]
    widths = [max(map(len, block), default=0) + _GAP for block in blocks]
    if sum(widths) - _GAP > _WIDTH:
        return "\n\n".join(map("\n".join, blocks))
    rows = zip_longest(*blocks, fillvalue="")
    return "\n".join("".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def kind_rows(solver: SolverRecord) -> list[tuple[str, str, str, str]]:
    if not solver.kinds:
        return [(kind, "", f"{passed:,}", "–") for kind, passed in solver.covered.items()]
    return [
        (kind, remark(solver, kind), f"{tally.passed:,}", f"{tally.tried:,}")
        for kind, tally in solver.kinds.items()
    ]


def remark(solver: SolverRecord, kind: str) -> str:
    if kind in solver.left_out:
        return f"left out: {solver.left_out[kind]}"
    if not solver.kinds[kind].tried:
        return "not covered"
    numbers = [str(at) for at, each in enumerate(solver.findings, 1) if kind in each.kinds]
    found = f"see {', '.join(numbers)}" if numbers else "" if solver.kinds[kind].clean else "failed"
    return f"{found}; then dropped" if kind in solver.dropped else found


def failed_kinds(solver: SolverRecord) -> list[str]:
    return [kind for kind, tally in solver.kinds.items() if tally.passed < tally.tried]


def class_row(solver: SolverRecord) -> tuple[str, ...]:
    counts = f"{solver.passed:,}", f"{solver.cases:,}"
    return solver.solver, solver.result, *counts, percent(solver.score)


def percent(score: float | None) -> str:
    return "–" if score is None else f"{score:.0%}"


def advice(solver: SolverRecord) -> str:
    """It ends with the options, so that they can be copied."""
    if not solver.advice:
        return ""
    return f"To accept these findings as known limits, and pass, add:\n  {solver.advice}"
