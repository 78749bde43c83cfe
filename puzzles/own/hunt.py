"""A hunt's cases: a kind for each size."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from puzzles.own.instance import Instance
from puzzles.own.rules import Rules
from puzzles.record import Kind

LARGEST = 12
_SMALL = 6
"""Sizes up to here get more turns: they are cheap, and show most faults."""
_MOST_REPEATS = 50
"""A size that repeats itself this often in a row has no more instances."""
_FIRST_CHALLENGED = 8
_CHALLENGED_EVERY = 16
"""A challenge takes as long as ten cases. A size's first few get one, then one in so many."""

Aiming = Callable[[Instance], Instance | None]
"""From an instance to one like it on which the file's model is wrong."""


def kinds(rules: Rules, seed: int, largest: int, aim: Aiming) -> list[Kind[Instance]]:
    """Of very many sizes, the small ones and then some at even steps."""
    steps = LARGEST - _SMALL
    larger = (_SMALL + (largest - _SMALL) * step // steps for step in range(1, steps + 1))
    sizes = sorted({size for size in (*range(1, _SMALL + 1), *larger) if size <= largest})
    return [
        Kind(
            f"size {size}",
            _with_aimed(_distinct(rules, seed, size), aim),
            2 if size <= _SMALL else 1,
            grows=True,
        )
        for size in sizes
    ]


def _with_aimed(instances: Iterator[Instance], aim: Aiming) -> Iterator[Instance]:
    aimed = None
    for number, instance in enumerate(instances):
        if number >= _FIRST_CHALLENGED and number % _CHALLENGED_EVERY:
            yield replace(instance, challenged=False)
            continue
        if not aimed and (aimed := aim(instance)):
            yield aimed
        yield instance


def _distinct(rules: Rules, seed: int, size: int) -> Iterator[Instance]:
    seen: set[int] = set()
    repeats = 0
    for number in count():
        instance = rules.generate(size, f"hunt {seed} {size} {number}")
        repeats = repeats + 1 if hash(instance) in seen else 0
        if repeats == _MOST_REPEATS:
            return
        if not repeats:
            seen.add(hash(instance))
            yield instance
