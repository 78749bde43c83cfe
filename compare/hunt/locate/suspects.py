"""Ranking the lines: by the edits that help there, then by crashes, slips and coverage."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from math import sqrt
from statistics import median

from compare.hunt.locate.bench import Line
from compare.hunt.locate.coverage import Coverage
from compare.hunt.locate.search import TELLTALE, Search
from compare.hunt.locate.syntax import Source
from compare.hunt.locate.trials import Trial

MOST_SUSPECTS = 5
_FURTHER_LINE = 0.6
"""Of an edit's evidence, the share for each line after its first."""
_GUARD = 0.7
"""And the share for the condition under which its line runs."""
_FEEDERS, _CALLERS, _CALLED = 0.8, 0.5, 1.0
"""And for the lines, together, that set the names in it; that call its function; that it calls."""
_FURTHER_SIGN = 0.3
"""Many weak signs on one line must not outweigh a strong one on another."""
_EFFECTS = {
    "mends": 0.06,
    "changes": 0.06,
    None: 0.02,
    "breaks": 0.02,
    "harms": 0.01,
    "nothing": 0.01,
}
_REMEDIES = {"mends": 4.0, "changes": 1.5, None: 1.0, "breaks": 1.0, "nothing": 0.35, "harms": 0.25}
"""A line that a clue points at, by the most that a remedy did there."""
_TWIN = 0.4
_CUT_OUT = 8
"""How many times likelier a line is if all is well without it."""
_FULL_LINE = 5
"""One more than its operators and its calls of a library."""
_HEADING = 0.5
"""For a line that only opens a function or a `for`."""

Sign = tuple[Line, float]


def ranked(search: Search, fix: Trial | None) -> list[Line]:
    priors = {
        (source, line): prior
        for source in search.suite.bench.sources
        for line, prior in _priors(source).items()
    }
    signs: dict[Line, list[float]] = defaultdict(list)
    for line, sign in chain(
        _of_fixes(search, fix), _of_remedies(search), _of_slips(search), _of_stops(search.coverage)
    ):
        signs[line].append(sign)
    lesser: dict[Line, list[float]] = defaultdict(list)
    for line, sign in [*_of_other_edits(search), *_of_coverage(search.coverage, list(priors))]:
        lesser[line].append(sign)
    for line, found in lesser.items():
        for near, sign in [(line, _combined(found)), *_passed_on(line, _combined(found))]:
            signs[near].append(sign * priors.get(near, 0))
    scores = {line: _combined(found) * search.leads.get(line, 1) for line, found in signs.items()}
    for line in _least_cut_out(search) & scores.keys():
        scores[line] *= _CUT_OUT
    return varied(scores)


def varied(scores: dict[Line, float]) -> list[Line]:
    """The best, where a line counts for less after one that differs only in its numbers."""
    shapes: Counter[str] = Counter()
    lowered = {}
    for source, number in sorted(scores, key=lambda it: (-scores[it], it[0].name, it[1])):
        shape = re.sub(r"[\d\s+-]", "", source.text_of(number))
        lowered[source, number] = scores[source, number] * _TWIN ** shapes[shape]
        shapes[shape] += 1
    return sorted(lowered, key=lambda line: -lowered[line])[:MOST_SUSPECTS]


def _priors(source: Source) -> dict[int, float]:
    """The more that a line works out for itself, the more room it has for a fault. Were that in
    a line as simple as `return False`, an edit would have mended it."""
    relayed = {"range", "len", "enumerate", *(it.title for it in source.root.walk("function"))}
    steps = Counter(
        it.line for it in source.root.walk("binary", "call") if it.verb not in relayed - {""}
    )
    headings = {it.line for it in source.root.walk("function", "class", "for")}
    return {
        line: min((1 + steps[line]) / _FULL_LINE, 1) * (_HEADING if line in headings else 1)
        for line in source.statement_lines
    }


def _least_cut_out(search: Search) -> set[Line]:
    """If all is well without some lines, the fault is among them."""
    return min((it.cut_out for it in search.trials if it.mends_all), key=len, default=set())


def _of_fixes(search: Search, fix: Trial | None) -> Iterator[Sign]:
    for trial in search.trials:
        if (trial.mends_all and not trial.cut_out) or trial is fix:
            yield from _spread(trial, 1000 if trial is fix else 10 * sqrt(trial.worth))
            for edit in trial.edits:
                yield from _passed_on(edit.place, 1)


def _of_remedies(search: Search) -> Iterator[Sign]:
    best: dict[Line, float] = defaultdict(float)
    for edit in (it for it in search.edits if it.clues):
        suspicion = min(search.coverage.suspicion(*edit.place), 1)
        strength = _REMEDIES[search.effects.get(edit)] * edit.naturalness**2 * suspicion
        for line, sign in _spread(Trial((edit,)), strength):
            best[line] = max(best[line], sign)
    # A lead mostly rests on the same clue, so it counts for less here.
    yield from ((line, sign / sqrt(search.leads.get(line, 1))) for line, sign in best.items())


def _of_slips(search: Search) -> Iterator[Sign]:
    for edit in search.edits:
        if edit.naturalness >= TELLTALE and not edit.clues:
            suspicion = min(search.coverage.suspicion(*edit.place), 1)
            sign = 0.08 if search.effects.get(edit) == "harms" else 0.4
            yield edit.place, sign * edit.naturalness * suspicion**2


def _of_stops(coverage: Coverage) -> Iterator[Sign]:
    yield from ((line, 0.15 / up if up else 1.5) for up, line in enumerate(coverage.crashes))
    yield from ((line, 0.25) for line in coverage.behind_crash)
    yield from ((line, 0.05) for line in coverage.hangs)
    steering = {(it, line) for it, stop in coverage.hangs for line in it.steerers_of(stop)}
    yield from ((line, 0.15) for line in steering)


def _of_coverage(coverage: Coverage, lines: list[Line]) -> Iterator[Sign]:
    """A line that stands out from most of those that the failures run."""
    suspicion = {line: min(coverage.suspicion(*line), 1) for line in lines}
    usual = median([it for it in suspicion.values() if it > 0.25] or [1])
    yield from ((line, 0.4 * (it - usual)) for line, it in suspicion.items() if it > usual)


def _of_other_edits(search: Search) -> Iterator[Sign]:
    for trial in search.trials:
        is_weak = trial.is_lucky or trial.cut_out
        strength = max(trial.gain, 0.05) ** 2 * sqrt(trial.worth) * (0.05 if is_weak else 1)
        yield from _spread(trial, strength * (1 if trial.broken else 3))
    for edit in search.edits:
        suspicion = min(search.coverage.suspicion(*edit.place), 1)
        sign = _EFFECTS[search.effects.get(edit)] * edit.naturalness * suspicion**2
        yield edit.place, sign


def _spread(trial: Trial, strength: float) -> Iterator[Sign]:
    for edit in trial.edits:
        for rank, number in enumerate(edit.lines):
            yield (edit.source, number), strength * _FURTHER_LINE**rank


def _passed_on(line: Line, sign: float) -> Iterator[Sign]:
    source, number = line
    if guard := source.guard_of(number):
        yield (source, guard), sign * _GUARD
    for lines, share in (
        (source.feeders_of(number), _FEEDERS),
        (source.callers_of(number), _CALLERS),
        (source.called_from(number), _CALLED),
    ):
        yield from (((source, it), sign * share / sqrt(len(lines))) for it in lines)


def _combined(signs: list[float]) -> float:
    return sum(sign * _FURTHER_SIGN**rank for rank, sign in enumerate(sorted(signs)[::-1]))
