"""What is added for a puzzle in a user's file, whose model and solvers are all under test."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from compare.harness.judging.hearing import Hearing
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from compare.harness.results.summary import price
from compare.harness.specs import Builtin
from puzzles.errors import excerpt
from puzzles.record import MOST_YIELDS
from puzzles.tolerance import at_most
from puzzles.wording import plural

_MISSING = "the model is missing a constraint: it allows an answer that check rejects"
_SPARE = "the model has a spare constraint: it forbids an answer that check accepts"
_SEARCHED = (
    "no solver gave the right answer: a search with check alone found it. "
    "If it should not be valid, check lacks a rule"
)


def take_yields(hearing: Hearing, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Make a claim of what each solver yielded. Returns those that claim to have listed all."""
    listers = []
    for attempt in attempts:
        spec = hearing.specs[attempt.run.solver]
        # The solutions of a solver that counts are there to bear out its count, and no more.
        if attempt.solutions is None or (isinstance(spec, Builtin) and spec.solver.counts):
            continue
        yielded, run = attempt.solutions, attempt.run
        is_whole, as_one = len(yielded) < MOST_YIELDS, f"[{', '.join(yielded)}]"
        # A function may as well yield the parts of one answer, such as the moves of a plan.
        if (
            is_whole
            and all(hearing.check(it).fault for it in yielded[:1])
            and not hearing.check(as_one).fault
        ):
            run.status, run.answer, attempt.solutions = "solved", as_one, None
            run.optimal = hearing.puzzle.question == "cheapest"
        elif yielded:
            _take_yields(hearing, attempt, yielded)
            if run.count and is_whole:
                listers.append(attempt)
    return listers


def _take_yields(hearing: Hearing, attempt: Attempt, yielded: list[str]) -> None:
    """A solver that yields claims to give every solution once; or, with costs, a cheapest."""
    run, limit = attempt.run, hearing.settings.count_solutions
    checked = {solution: hearing.check(solution) for solution in yielded}
    is_whole = len(yielded) < MOST_YIELDS
    run.answer = min(checked, key=lambda it: (not checked[it].fault, checked[it].cost or 0))
    if checked[run.answer].fault:
        return
    if not is_whole:
        run.message = f"it was stopped after {MOST_YIELDS:,} solutions"
    if hearing.puzzle.question != "any":
        run.status = run.status if is_whole else "gave-up"
        return
    if is_whole or len(yielded) >= (limit or inf):
        run.count = min(len(yielded), limit or len(yielded))
    times = Counter(checked[solution].identity or solution for solution in yielded)
    [(commonest, most)] = times.most_common(1)
    if most > 1:
        attempt.fault = f"it yields one solution more than once: {excerpt(commonest, 200)}"


def search_with_check(hearing: Hearing, listers: Sequence[Attempt]) -> None:
    """The solvers may share a mistake, so look for whatever they say does not exist."""
    runs, best, limit = (
        hearing.standing(),
        hearing.best_solution(),
        hearing.settings.count_solutions,
    )
    every = bool(listers) or any(0 < (run.count or 0) < (limit or 0) for run in runs)
    denied = best is None and any(run.status == "unsolvable" for run in runs)
    if every or denied or (best is not None and hearing.puzzle.question == "cheapest"):
        hearing.first_fault(hearing.puzzle.other_solutions(hearing.case.instance, best, every))
        found = hearing.best_solution()
        if found and not (best and at_most(hearing.cost_of(best), hearing.cost_of(found))):
            hearing.remark = _SEARCHED


def refute_short_lists(hearing: Hearing, listers: Sequence[Attempt]) -> None:
    for attempt in listers:
        given = hearing.identities(attempt.solutions or ())
        missed = [text for key, text in hearing.witnesses.items() if key not in given]
        if missed and attempt.run.stands:
            yields = f"it yields {plural(len(given), 'solution')}"
            attempt.run.wrong = f"{yields}, and misses a checked one: {excerpt(missed[0], 200)}"


def explain_models(hearing: Hearing, attempts: Sequence[Attempt]) -> None:
    """A wrong model has either given an answer that is none, or missed one that is.
    One that was stopped may have had something."""
    for attempt in attempts:
        run = attempt.run
        if run.wrong and hearing.is_model(run):
            given = filter(None, [run.answer, *(attempt.solutions or ())])
            run.message = _MISSING if hearing.first_fault(given) else _spare(hearing, run)
        elif run.cost is not None and not run.finished and hearing.is_model(run):
            bound = "" if run.bound is None else f", and its bound was {run.bound:,.10g}"
            run.message = f"its best answer had {price(hearing.result, run.cost)}{bound}"


def _spare(hearing: Hearing, run: Run) -> str:
    spec = hearing.specs[run.solver]
    if isinstance(spec, Builtin) and "model" in spec.solver.roles:
        missed = hearing.witnesses.values() if run.count else [hearing.best_solution()]
        for solution in filter(None, missed):
            if lines := hearing.puzzle.forbidding(hearing.case.instance, solution):
                where = ", with ".join(f"{it.file}:{it.line}, `{it.text}`" for it in lines[:2])
                return f"{_SPARE}; see {where}"
    return _SPARE
