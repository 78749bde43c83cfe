"""Shrinking with no code from the user: change the generator's choices, and generate again.

So every variant is one that `generate` can make. Hypothesis shrinks in this way too, but only the
failures that it generated itself, in its own process and with a skewed `random`, at 2 ms a case.
"""

from collections.abc import Iterator
from functools import cache

from puzzles.own.choices import Choice
from puzzles.own.instance import Instance, Origin
from puzzles.own.rules import Rules
from puzzles.own.values import leaves, load

_FRESH = 40
"""New instances to try at each smaller size, for failures that no edit carries down to it."""
_LONGEST_CUT = 4

Script = tuple[int, ...]


def bulk(instance: Instance) -> tuple[int, int, float]:
    """First the number of values to look at, then the size asked for, then their magnitude."""
    values = list(leaves(load(instance.text)))
    filled = sum(1 + bool(value) for value in values if not isinstance(value, str))
    letters = sum(len(value) for value in values if isinstance(value, str))
    magnitude = sum(abs(value) for value in values if isinstance(value, int | float))
    return filled + letters, instance.origin.size if instance.origin else 0, magnitude


class Variants:
    """A shrinker. Each variant has less bulk, so shrinking comes to an end."""

    def __init__(self, rules: Rules) -> None:
        self._replay = cache(rules.replay)
        self._generate = cache(rules.generate)
        self._last_changed = 0
        """The next round goes on from this choice: those before it have just been tried."""

    def __call__(self, instance: Instance, solution: str | None) -> Iterator[Instance]:
        if instance.origin is None:
            return
        limit, seen = bulk(instance), {instance.text}
        for variant in self._candidates(instance.origin):
            if variant and variant.text not in seen and bulk(variant) < limit:
                seen.add(variant.text)
                yield variant

    def _candidates(self, origin: Origin) -> Iterator[Instance | None]:
        size, script = origin.size, tuple(choice.value for choice in origin.choices)
        for smaller in range(1, size):
            yield self._replay(smaller, script)
        if size > 1 and (step_down := self._replay(size - 1, script)) and step_down.origin:
            # One size less needs fewer choices. Those to spare may be anywhere.
            spare = len(script) - len(step_down.origin.choices)
            yield from (self._replay(size - 1, cut) for cut in _cuts(script, max(spare, 1)))
        for smaller in range(1, size):
            yield from (self._generate(smaller, f"shrink {each}") for each in range(_FRESH))
        for at in sorted(range(len(script)), key=lambda at: at < self._last_changed):
            self._last_changed = at
            for other in _others(origin.choices[at]):
                yield self._replay(size, (*script[:at], other, *script[at + 1 :]))
        yield from (self._replay(size, shorter) for shorter in _shortenings(script))


def _cuts(script: Script, length: int) -> Iterator[Script]:
    for start in range(len(script) - length + 1):
        yield script[:start] + script[start + length :]


def _shortenings(script: Script) -> Iterator[Script]:
    """A choice may say how many items follow: lower it, and cut out one item's choices."""
    for at, value in enumerate(script):
        if 0 < value <= len(script) - at - 1:
            head = (*script[:at], value - 1)
            for length in range(1, _LONGEST_CUT + 1):
                items = script[at + 1 :]
                for start in range(0, min(len(items), (value + 1) * length), length):
                    yield head + items[:start] + items[start + length :]


def _others(choice: Choice) -> list[int]:
    """Upwards too: under `random() < p`, it is a high choice that leaves something out."""
    value, bound = choice
    others = dict.fromkeys((0, bound - 1, value // 2, max(value - 1, 0)))
    return [other for other in others if other != value]
