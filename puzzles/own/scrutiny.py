"""What one command has learnt by challenging a puzzle's file."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from puzzles.own.audit import Trial
from puzzles.own.challenge import Challenger
from puzzles.own.code import quoted
from puzzles.own.instance import Instance
from puzzles.own.rules import Rules
from puzzles.record import CodeLine
from puzzles.tolerance import at_most

_REMEMBERED = 16
"""A case is judged again as each solver's answer comes in."""


class Scrutiny:
    def __init__(self, rules: Rules, challenger: Challenger) -> None:
        self._rules = rules
        self._challenger = challenger
        self._better = lru_cache(_REMEMBERED)(challenger.better)
        self._every = lru_cache(_REMEMBERED)(challenger.every)
        self._forbidding = lru_cache(_REMEMBERED)(challenger.forbidding)
        self.trials: Sequence[Trial] = ()
        self.extends_doubt = False
        """Whether a mistake on a small instance counts against a solver's word on any other."""
        self._remark: str | None = None
        self._is_convicted = False

    @property
    def _samples(self) -> tuple[str, ...]:
        return tuple(trial.answer for trial in self.trials if trial.answer is not None)

    def _has(self, function: str) -> bool:
        return function in self._rules.file().functions

    def other_solutions(self, instance: Instance, best: str | None, every: bool) -> Sequence[str]:
        if every:
            return self._every(instance.text, best, self._samples)
        return self._better(instance.text, best, self._samples) if instance.challenged else ()

    def aim(self, instance: Instance) -> Instance | None:
        if not self._has("model"):
            return None
        forbidden, aimed = self._challenger.aim(instance)
        if forbidden and not self._remark:
            for line in self._forbidding(instance.text, forbidden)[:1]:
                self._remark = (
                    f"{line.file}:{line.line} forbids the valid answer {quoted(forbidden)} to "
                    f"{quoted(instance.text)}; that is right only if one as good is always left"
                )
        return aimed

    def forbidding(self, instance: str, answer: str) -> list[CodeLine]:
        """For a model that has been found wrong."""
        self._is_convicted = True
        return self._forbidding(instance, answer)

    def remarks(self) -> Sequence[str]:
        return [self._remark] if self._remark and not self._is_convicted else []

    def doubt(self, solver: str) -> str | None:
        return self._mistake if self.extends_doubt and solver == self._tried else None

    @property
    def _tried(self) -> str:
        """The solver that answered the trials."""
        return "cpsat" if self._has("model") else "sat" if self._has("clauses") else "backtrack"

    @cached_property
    def _mistake(self) -> str | None:
        has_cost = self._has("cost") and self._tried != "sat"
        for trial in self.trials:
            if trial.answer is None or has_cost:
                for answer in self._better(trial.instance.text, trial.answer, self._samples):
                    cost = self._rules.check(trial.instance.text, answer).cost
                    if trial.cost is None or cost is None or not at_most(trial.cost, cost):
                        return _missed(trial.instance)
        aimed = next(filter(None, (self.aim(trial.instance) for trial in self.trials)), None)
        return _missed(aimed) if aimed else None


def _missed(instance: Instance) -> str:
    return f"it misses an answer that check accepts on the small instance {quoted(instance.text)}"
