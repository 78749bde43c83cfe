"""From the cases that a solver failed to its distinct faults.

Two failures are one fault if they have the same symptom, and the second has every trait that the
first still has when it is shrunk. So "says unsolvable, on a full grid" and "says unsolvable, where
there are several solutions" are two faults, until it says so on a grid that has neither trait.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from compare.harness.results.exhibits import complaint
from compare.hunt.findings import FAULTS, OTHERS_FAULTS, SAVED, Finding
from compare.hunt.referee import Referee, Ruling
from compare.hunt.schedule import Turn
from compare.hunt.shrink import Shrinking
from compare.hunt.symptoms import Symptom, symptom
from puzzles.errors import option
from puzzles.record import Kind

_KEPT_OF_A_KIND = 5
"""Failures with one symptom. More of them would tell nothing new."""
_MOST_SYMPTOMS = 12
"""A solver with more is beyond diagnosis."""

Traits = frozenset[str]


@dataclass(eq=False)
class Failure:
    turn: Turn
    ruling: Ruling
    symptom: Symptom
    clashing: bool

    @property
    def solvable(self) -> bool:
        return self.ruling.result.truth == "solved"


@dataclass(eq=False)
class Fault:
    failure: Failure
    smallest: Ruling
    steps: int
    traits: Traits
    kinds: set[str] = field(default_factory=set)


class Diagnosis:
    def __init__(self, referee: Referee, kinds: list[Kind[Any]]) -> None:
        self._referee = referee
        self._puzzle = referee.runner.puzzle
        self._kinds = kinds
        self._seen: Counter[tuple[Symptom, str]] = Counter()
        self._tried: set[str] = set()
        self.failures: dict[Symptom, list[Failure]] = {}

    def record(self, turn: Turn, ruling: Ruling) -> bool:
        """Take in a judged case. True if it shows something new."""
        self._tried.add(turn.origin)
        if ruling.label == "pass":
            return False
        shown = symptom(ruling)
        is_new = shown not in self.failures
        if is_new and len(self.failures) >= _MOST_SYMPTOMS and ruling.label in self._labels():
            return False
        self._seen[shown, turn.origin] += 1
        if self._seen[shown, turn.origin] <= _KEPT_OF_A_KIND:
            clashing = self._puzzle.givens_clash(turn.case.instance)
            self.failures.setdefault(shown, []).append(Failure(turn, ruling, shown, clashing))
        return is_new

    def findings(self, seconds: float) -> list[Finding]:
        """Shrinking them all takes about `seconds` at most."""
        deadline = self._referee.elapsed + seconds
        faults: list[Fault] = []
        unchecked = self._unchecked_givens()
        for failures in self.failures.values():
            faults += self._faults_among([it for it in failures if it not in unchecked], deadline)
        findings = [self._finding(fault) for fault in faults]
        if unchecked:
            findings.append(self._unchecked_finding(unchecked, deadline))
        return findings

    def _labels(self) -> set[str]:
        return {key[0] for key in self.failures}

    def _unchecked_givens(self) -> list[Failure]:
        """The failures on clashing givens, if one is a fault that no valid puzzle shows."""
        clashing = [
            failure
            for failures in self.failures.values()
            for failure in failures
            if failure.clashing and failure.ruling.label not in OTHERS_FAULTS
        ]
        telling = [
            failure
            for failure in clashing
            if failure.ruling.label in FAULTS
            and all(other.clashing for other in self.failures[failure.symptom])
        ]
        return telling + [it for it in clashing if it not in telling] if telling else []

    def _unchecked_finding(self, failures: list[Failure], deadline: float) -> Finding:
        fault = self._shrunk(failures[0], lambda instance: frozenset(), deadline)
        fault.kinds = {failure.turn.kind for failure in failures}
        finding = self._finding(fault)
        finding.label = "unchecked givens"
        remedy = option("valid-only") + " leaves out such puzzles"
        finding.detail = "it assumes that the givens don't clash; " + remedy
        return finding

    def _faults_among(self, failures: list[Failure], deadline: float) -> list[Fault]:
        """They share a symptom. Those with the fewest traits are the likeliest to explain all, and
        a solvable one is the best to show, since it comes with a right answer."""
        if not failures:
            return []
        traits_of = self._telling_traits(failures[0])
        described = [(traits_of(each.ruling.case.instance), each) for each in failures]
        described.sort(key=lambda pair: (pair[1].clashing, not pair[1].solvable, len(pair[0])))
        faults: list[Fault] = []
        for traits, failure in described:
            fault = next((known for known in faults if known.traits <= traits), None)
            if fault is None:
                fault = _absorb(faults, self._shrunk(failure, traits_of, deadline))
            fault.kinds.add(failure.turn.kind)
        return faults

    def _telling_traits(self, failure: Failure) -> Callable[[object], Traits]:
        """The trait of a kind that was tried, and never showed this symptom, is not its cause."""
        suspects = {
            kind.name: kind.trait
            for kind in self._kinds
            if kind.trait
            and (self._seen[failure.symptom, kind.name] or kind.name not in self._tried)
        }
        if failure.ruling.label not in FAULTS:
            suspects = {}  # All silences are alike.
        return lambda instance: frozenset(name for name, has in suspects.items() if has(instance))

    def _shrunk(
        self, failure: Failure, traits_of: Callable[[object], Traits], deadline: float
    ) -> Fault:
        """It keeps the trait of its own kind, and takes on no new one."""
        ruling, steps = failure.ruling, 0
        had = traits_of(ruling.case.instance)
        kept = had & {failure.turn.origin}

        def akin(instance: object) -> bool:
            same_validity = self._puzzle.givens_clash(instance) == failure.clashing
            return same_validity and kept <= traits_of(instance) <= had

        if ruling.label in (*FAULTS, "hangs"):
            share = (deadline - self._referee.elapsed) / min(len(self.failures), 2)
            ruling, steps = Shrinking(self._referee, ruling, akin).smallest(share)
            ruling = self._referee.cross_check(ruling)
        return Fault(failure, ruling, steps, traits_of(ruling.case.instance))

    def _finding(self, fault: Fault) -> Finding:
        ruling = fault.smallest
        return Finding(
            ruling.label,
            _detail(ruling),
            fault.failure.turn.kind,
            ruling.case,
            ruling.result,
            fault.steps,
            kinds=self._in_order(fault.kinds),
            rule=next(
                (it.rule for it in self._kinds if it.name == fault.failure.turn.origin), None
            ),
        )

    def _in_order(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=[SAVED, *(kind.name for kind in self._kinds)].index)


def _absorb(faults: list[Fault], new: Fault) -> Fault:
    """Put it in the place of the faults that it explains, with the best example among them."""
    narrower = [known for known in faults if new.traits <= known.traits]
    example = next((each for each in [new, *narrower] if each.failure.solvable), new)
    kinds = {kind for each in narrower for kind in each.kinds}
    merged = replace(example, traits=new.traits, kinds=kinds)
    faults[:] = [*(known for known in faults if known not in narrower), merged]
    return merged


def _detail(ruling: Ruling) -> str:
    run, result = ruling.run, ruling.result
    if ruling.label == "unsettled":
        return run.message or result.reason or "the references did not settle it"
    if ruling.label in OTHERS_FAULTS:
        return next(complaint(other) for other in result.runs if other.failed)
    if ruling.label == "hangs":
        return f"{run.message}, on a case that plain backtracking solves at once"
    return run.wrong or run.message or "it gave no answer"
