"""A published cost or count beside the evidence, and beside the solvers' claims."""

from dataclasses import replace
from decimal import Decimal

from compare.harness.judging.hearing import Hearing
from compare.harness.results.model import Run
from puzzles.record import Certificate, Known
from puzzles.tolerance import at_most
from puzzles.wording import plural


def admit(hearing: Hearing) -> None:
    """Put the case's published value before the evidence."""
    if known := hearing.case.known:
        best = hearing.best_solution()
        least = None if best is None else hearing.cost_of(best)
        wrong = _refutation(known, least, len(hearing.witnesses), hearing.certificate)
        hearing.result.known = replace(known, wrong=wrong)
        if wrong:
            hearing.conflict = f"the row at {known.source} is wrong: {wrong}"


def weigh(hearing: Hearing) -> None:
    """A value that nothing refutes may still conflict with a claim that nothing refutes."""
    known, result, limit = hearing.known, hearing.result, hearing.settings.count_solutions
    if known is None:
        return
    for run in result.runs:
        if not run.wrong and (clash := _clash(known, run, hearing.gap_for(run), limit)):
            hearing.conflict = f"the row at {known.source} and {run.solver} conflict: {clash}"
            result.cost = result.count = None
            result.evidence["cost"] = result.evidence["count"] = None
            return
    if known.count and not any(run.count for run in result.runs):
        hearing.open.append("the published count")
        hearing.obstacle = "no solver counted the solutions, to test the published count"


def _span(cost: float) -> tuple[float, float]:
    """A fraction is published rounded, so 524.61 stands for all from 524.605 to 524.615."""
    if isinstance(cost, int):
        return cost, cost
    half = 10.0 ** int(Decimal(repr(cost)).as_tuple().exponent) / 2
    return cost - half, cost + half


def costs(known: Known | None, cost: float) -> bool:
    if known is None or known.cost is None:
        return False
    low, high = _span(known.cost)
    return at_most(low, cost) and at_most(cost, high)


def counts(known: Known | None, count: int | None = None) -> bool:
    return known is not None and count is not None and known.count == count


def _refutation(
    known: Known, least: float | None, solutions: int, certificate: Certificate | None
) -> str | None:
    """`least` is the cost of the best of so many checked `solutions`."""
    if known.cost is None:
        says = f"it counts {known.count}"
        if solutions > (known.count or 0):
            return f"{says}, but the checker accepts {plural(solutions, 'solution')}"
        if certificate and certificate.count not in (None, known.count):
            return f"{says}, but a checked proof shows exactly {certificate.count}"
    else:
        says = f"it gives {known.cost} as the least cost"
        if least is not None and not at_most(_span(known.cost)[0], least):
            sign = (
                " (a value to maximise is written as its negative)"
                if least < 0 < known.cost
                else ""
            )
            return f"{says}, but a checked answer costs {least}{sign}"
        if certificate and certificate.cost is not None and not costs(known, certificate.cost):
            return f"{says}, but a checked proof shows {certificate.cost}"
    if certificate and certificate.solvable == (known.count == 0):
        return f"{says}, but {certificate.reason}"
    return None


def _clash(known: Known, run: Run, gap: float, limit: int | None) -> str | None:
    """How the two cannot both be right. The run is allowed a `gap`, and counts up to `limit`."""
    if run.status == "unsolvable":
        return None if known.count == 0 else "one says that there is a solution, and the other not"
    if known.cost is not None:
        high = _span(known.cost)[1]
        says = f"one gives {known.cost} as the least cost"
        if run.bound is not None and not at_most(run.bound, high):
            return f"{says}, and the other has a bound of {run.bound}"
        allowed = high + gap * abs(high) if gap else high
        if run.stands and run.optimal and not at_most(run.cost, allowed):
            beyond = f", which is beyond the gap of {100 * gap:g}%" if gap else ""
            return f"{says}, and the other's answer costs {run.cost}{beyond}"
    elif known.count and run.count not in (None, min(known.count, limit or known.count)):
        return f"one counts {known.count}, and the other {run.count}"
    return None
