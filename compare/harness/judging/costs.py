"""Settling the least cost, or the shortest path: who exceeds it, and on whose word it rests."""

from collections.abc import Sequence

from compare.harness.judging import published
from compare.harness.judging.hearing import Hearing, JudgeError
from compare.harness.results.model import Run
from compare.harness.results.summary import price
from puzzles.tolerance import at_most


def settle_cost(hearing: Hearing) -> None:
    result = hearing.result
    best = min(map(hearing.cost_of, hearing.witnesses.values()))
    exact = hearing.certificate.cost if hearing.certificate else None
    if exact is not None and best < exact:
        raise JudgeError(f"{hearing.case.name}: {best} moves check, yet the table says {exact}")
    for run in hearing.standing():
        if run.optimal:
            run.wrong = _excess(hearing, run, best)
    if hearing.puzzle.question == "cheapest":
        result.best, result.bound = best, _bound(hearing, best)
    claimants = [run for run in hearing.standing() if run.optimal and at_most(best, run.cost or 0)]
    is_published = published.costs(hearing.known, best)
    at_best = [run for run in claimants if at_most(run.cost, best)]
    evidence = hearing.support("cost", at_best, is_published)
    if exact == best:
        evidence = "certificate"
    elif best == 0 and hearing.puzzle.question == "shortest":
        evidence = "witness"
    if gapped := [run for run in claimants if hearing.gap_for(run)]:
        floor = _floor(hearing, claimants)
        if floor is None or not all(_is_within_gap(hearing, run, floor) for run in gapped):
            hearing.open.append("that the cost is within the gap of the least")
        elif evidence and (is_published or at_most(best, floor)):
            result.cost, result.evidence["cost"] = best, evidence
    elif evidence:
        result.cost, result.evidence["cost"] = best, evidence
    elif claimants:
        less = "path is shorter" if hearing.puzzle.question == "shortest" else "answer is cheaper"
        hearing.open.append(f"that no {less} than {price(result, best)}")


def _bound(hearing: Hearing, best: float) -> float | None:
    """The most that a model has shown every answer to cost."""
    for run in hearing.result.runs:
        if run.bound is not None and not run.wrong and not at_most(run.bound, best):
            run.wrong = f"its bound is {run.bound}, but a checked answer costs {best}"
    models = (run for run in hearing.result.runs if hearing.is_model(run) and not run.wrong)
    shown = [(run, best if run.optimal else run.bound) for run in models]
    return max((it for run, it in shown if it is not None and hearing.is_sound(run)), default=None)


def _floor(hearing: Hearing, claimants: Sequence[Run]) -> float | None:
    """What a gap is measured from. Solvers that are allowed one cannot vouch for each other.

    Where there is nothing better, the file's own `solve` speaks for it, to other solvers.
    """
    known = hearing.known.cost if hearing.known else None
    floors = [floor for floor in (hearing.result.bound, known) if floor is not None]
    own = [run for run in claimants if hearing.specs[run.solver].family == "search"]
    if floors or any(map(hearing.is_model, hearing.result.runs)):
        return max(floors, default=None)
    if own and len(own) < len(claimants) and hearing.is_sound(own[0]):
        return own[0].cost if own[0].cost == hearing.result.best else None
    return None


def _is_within_gap(hearing: Hearing, run: Run, least: float) -> bool:
    gap = hearing.gap_for(run)
    return at_most(run.cost, least + gap * abs(least) if gap else least)


def _excess(hearing: Hearing, run: Run, best: float) -> str | None:
    """Why the run's cost is too high, if it is."""
    if _is_within_gap(hearing, run, best):
        return None
    if hearing.puzzle.question == "shortest":
        return f"its path has {price(hearing.result, run.cost)}, but a checked one has {best}"
    gap = hearing.gap_for(run)
    beyond = f", which is beyond the gap of {100 * gap:g}%" if gap else ""
    return f"its answer costs {run.cost}, but a checked one costs {best}{beyond}"


def settle_bare_length(hearing: Hearing, run: Run) -> None:
    """A length with no path claims that a path so long exists, and perhaps no shorter one."""
    result, certificate, length = hearing.result, hearing.certificate, run.cost or 0
    claim = f"it claims {price(result, length)}"
    if certificate and certificate.cost is not None:
        result.cost, result.evidence["cost"] = certificate.cost, "certificate"
    if certificate and not certificate.solvable:
        run.wrong = f"{claim}, but {certificate.reason}"
    elif result.cost is not None:
        if length < result.cost or (run.optimal and length > result.cost):
            run.wrong = f"{claim}, but the shortest path has {result.cost}"
    elif all(length < (hearing.checked[path].cost or 0) for path in hearing.witnesses.values()):
        hearing.open.append(f"that a path of {price(result, length)} exists")
