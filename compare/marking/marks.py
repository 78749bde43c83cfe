"""From the hunts of a submission's solvers to its one mark."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from compare.harness.results.model import Exit, worst
from compare.hunt.huntfile import INCOMPLETE, INTERRUPTED, NEEDS_A_LOOK, Mark, Part, SolverRecord
from compare.hunt.scores import leaves_doubt, rounded
from compare.marking.assignment import Assignment

UNFINISHED = "marking was interrupted before its turn"
"""Every output says this of a submission that has not been marked yet."""


def function_of(solver: str, submission: str) -> str:
    """What tells it from the other solvers in its submission, such as `bfs`."""
    return solver.removeprefix(submission).lstrip(":/")


def not_yet(name: str) -> Mark:
    return Mark(name, INTERRUPTED, detail=f"{UNFINISHED}; add --resume")


def in_doubt(mark: Mark, why: str) -> Mark:
    code = worst([mark.code, Exit.UNDECIDED])
    return replace(mark, result=NEEDS_A_LOOK, score=None, detail=why, code=code)


def mark_of(
    name: str,
    solvers: Sequence[SolverRecord],
    algorithms: Mapping[str, str],
    assignment: Assignment | None = None,
) -> Mark:
    """`algorithms` says what each solver is. Of several for one algorithm, the weakest counts."""
    asked = assignment.algorithms if assignment else {}
    weights = {algorithm: each.weight for algorithm, each in asked.items() if each.weight}
    whole = [it for it in solvers if it.solver not in algorithms]
    parts = []
    for algorithm, weight in (weights or dict.fromkeys(algorithms.values(), 1.0)).items():
        own = [it for it in solvers if algorithms.get(it.solver) == algorithm] or whole
        scores = [it.score for it in own if it.score is not None]
        score = min(scores, default=0.0) if len(scores) == len(own) else None
        parts.append(Part(algorithm, weight, [it.solver for it in own], score))
    missing = ", ".join(part.algorithm for part in parts if not part.solvers)
    code = worst([*(it.exit_code for it in solvers), Exit.WRONG if missing else Exit.OK])
    gravest = next((it for it in solvers if it.exit_code == code), None)
    mark = Mark(name, INCOMPLETE, None, f"missing: {missing}", code, parts)
    if gravest:
        prefix = f"{algorithms[gravest.solver]}: " if solvers[1:] and code and not whole else ""
        mark.result, mark.detail = gravest.result, prefix + gravest.detail
    if any(part.score is None for part in parts):
        doubts = (it for solver in solvers for it in solver.findings if leaves_doubt(it))
        why = next((f"{it.finding}: {it.detail}" for it in doubts), None)
        return in_doubt(mark, why) if why else mark  # Version 1.0 gave no scores.
    total = sum(part.weight for part in parts) or 1
    mark.score = rounded(sum(part.weight * (part.score or 0) for part in parts) / total)
    return mark
