"""Testing what a file's solvers deny: that there is an answer, a cheaper one, or one more."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

from puzzles.own.instance import Instance
from puzzles.own.rules import Rules
from puzzles.own.search import Search, changes, sequences
from puzzles.own.values import dump, leaves, load
from puzzles.record import MOST_YIELDS, CodeLine
from puzzles.solving import Outcome
from puzzles.tolerance import at_most

_MOST_LEAVES = 200
"""In an instance or an answer. Beyond that, guessing is slow and finds nothing."""
_MOST_FIXED = 24
"""Valid answers of one instance that are put to the model."""
_MOST_AIMS = 3
_STEPS = 150
_MOST_SOLVES = 12
"""For each aim: changes to the instance, and how many of them are put to the model."""


class Model(Protocol):
    """A file's `model` on one instance. Each question has a small limit of work."""

    def guesses(self) -> Iterator[str]:
        """Answers that it forbids by one line alone; and all of its form, if there are few."""

    def answers(self, most: int) -> list[str]:
        """Those that it allows."""

    def solve(self) -> Outcome:
        """It gives up unless it can prove its answer the best, or that there is none."""

    def forbids(self, answer: str) -> bool: ...

    def forbidding(self, answer: str) -> list[CodeLine]: ...


class Models(Protocol):
    def __call__(self, instance: str) -> Model | None:
        """None if there is no model, or it is too large to take apart."""


class Aim(NamedTuple):
    forbidden: str | None = None
    """A valid answer that the model forbids."""
    instance: Instance | None = None
    """One like the first, on which that makes the model wrong."""


class Challenger(Protocol):
    """`samples` are answers to other instances, which show what an answer looks like."""

    def better(self, instance: str, best: str | None, samples: Sequence[str]) -> list[str]:
        """A cheaper answer than the `best`, or any answer if there is none."""

    def every(self, instance: str, known: str | None, samples: Sequence[str]) -> list[str]:
        """All the answers that can be found."""

    def forbidding(self, instance: str, answer: str) -> list[CodeLine]: ...

    def aim(self, instance: Instance) -> Aim: ...


class LiveChallenger:
    """Runs the file in this process."""

    def __init__(self, rules: Rules, models: Models) -> None:
        self._rules = rules
        self._models = models

    def better(self, instance: str, best: str | None, samples: Sequence[str]) -> list[str]:
        if _is_large(instance) or (best is not None and _is_large(best)):
            return []
        search = self._search(instance, best, samples)
        search.improve(samples)
        return [search.best] if search.best not in (None, best) and search.best else []

    def every(self, instance: str, known: str | None, samples: Sequence[str]) -> list[str]:
        """Where `check` allows several forms of one answer, the model says which is meant."""
        search = self._search(instance, known, samples)
        if model := self._models(instance):
            search.guess(model.answers(MOST_YIELDS))
            return list(search.valid)
        for answer in list(search.valid)[:_MOST_FIXED]:
            search.guess(changes(answer, samples), _STEPS)
        found = list(search.valid)
        # Of a set, any order may be the one that a solver gives, so none can be said to be missed.
        sets = [it for it in found if _has_order(it)][:_MOST_FIXED]
        if sets and all(map(search.ignores_order, sets)):
            return [answer for answer in found if not _has_order(answer)]
        return found

    def forbidding(self, instance: str, answer: str) -> list[CodeLine]:
        model = self._models(instance)
        return model.forbidding(answer) if model else []

    def aim(self, instance: Instance) -> Aim:
        """Fix valid answers in the model. One that it forbids proves nothing, as a model may break
        a symmetry on purpose; so look for an instance on which nothing else is as good."""
        model = None if _is_large(instance.text) else self._models(instance.text)
        if model is None:
            return Aim()
        rival = model.solve().answer
        search = self._search(instance.text, rival, ())
        for answer in list(search.valid)[:_MOST_AIMS]:
            search.guess(changes(answer, ()), _STEPS)
        chance = random.Random(instance.text)
        valid = chance.sample(list(search.valid), len(search.valid))
        valid.sort(key=search.valid.__getitem__)
        forbidden = list(islice(filter(model.forbids, valid[:_MOST_FIXED]), _MOST_AIMS))
        for answer in forbidden:
            if rival is not None and (found := self._corner(instance, answer, rival, chance)):
                return Aim(answer, found)
        return Aim(next(iter(forbidden), None))

    def _corner(
        self, instance: Instance, answer: str, rival: str, chance: random.Random
    ) -> Instance | None:
        """Change the generator's choices so that the forbidden answer stays valid, while each rival
        that the model finds in its place becomes invalid or dearer."""
        rivals, most_beaten, solves = [rival], 0, 0
        for _ in range(_STEPS):
            variant = self._variant(instance, chance)
            if variant is None or variant == instance:
                continue
            search = Search(partial(self._rules.check, variant.text))
            if not search.accepts(answer):
                continue
            cost = search.valid[answer]
            beaten = sum(
                not (search.accepts(it) and at_most(search.valid[it], cost)) for it in rivals
            )
            if beaten <= most_beaten:
                continue
            if (solves := solves + 1) > _MOST_SOLVES or not (model := self._models(variant.text)):
                return None
            if not model.forbids(answer):
                continue
            instance, most_beaten = variant, beaten
            if beaten == len(rivals):
                outcome = model.solve()
                if outcome.status == "unsolvable":
                    return variant
                if outcome.answer is None or not search.accepts(outcome.answer):
                    return None
                if not at_most(search.valid[outcome.answer], cost):
                    return variant
                rivals.append(outcome.answer)
        return None

    def _variant(self, instance: Instance, chance: random.Random) -> Instance | None:
        if instance.origin is None or not instance.origin.choices:
            return None
        size, choices = instance.origin
        script = [choice.value for choice in choices]
        for at in chance.choices(range(len(script)), k=chance.randint(1, 3)):
            script[at] = chance.randrange(choices[at].bound)
        return self._rules.replay(size, script)

    def _search(self, instance: str, known: str | None, samples: Sequence[str]) -> Search:
        search = Search(partial(self._rules.check, instance))
        given = [] if known is None else [known]
        search.guess(given)
        if model := self._models(instance):
            search.guess(model.guesses(), most=None)
        if model is None or "decode" in self._rules.file().functions:
            search.guess(sequences([*given, *samples]))
        return search


def _is_large(text: str) -> bool:
    return any(True for _ in islice(leaves(load(text)), _MOST_LEAVES, None))


def _has_order(answer: str) -> bool:
    items = load(answer)
    return isinstance(items, list) and len(set(map(dump, items))) > 1
