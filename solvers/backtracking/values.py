"""Value orders. Each gives a variable's candidates as *tiers*: sets of equal merit, best first."""

import random
from collections.abc import Callable, Iterator
from itertools import groupby

from solvers.backtracking.problem import members
from solvers.backtracking.state import OPEN, State

ValueOrder = Callable[[State, int], Iterator[int]]


def plain(state: State, variable: int) -> Iterator[int]:
    return iter((state.domains[variable],))


def by_letter_value(state: State, variable: int) -> Iterator[int]:
    domain = state.domains[variable]
    return filter(None, (domain & tier for tier in state.variables[variable].favourites))


def least_constraining(state: State, variable: int) -> Iterator[int]:
    """By the product of the candidates that a value leaves to its open links."""
    own = state.variables[variable]
    room = dict.fromkeys(members(state.domains[variable]), 1)
    crossings = {crossing.other: crossing for crossing in own.crossings}
    for other in own.links:
        if state.values[other] != OPEN:
            continue
        domain = state.domains[other]
        if other in crossings:
            _, position, other_position = crossings[other]
            letters = state.variables[other].letters[other_position]
            left = {letter: (domain & words).bit_count() for letter, words in letters.items()}
            for value in room:
                room[value] *= left.get(own.labels[value][position], 0)
        else:
            for value in room:
                room[value] *= state.sizes[other] - (domain >> value & 1)
    ranked = sorted(room, key=room.__getitem__, reverse=True)
    return (sum(1 << value for value in tier) for _, tier in groupby(ranked, room.__getitem__))


def jostled(tiers: Iterator[int], chance: random.Random) -> Iterator[int]:
    """Nearly the same order, so that a seed changes the fill and keeps the heuristic."""
    held = next(tiers, 0)
    for tier in tiers:
        if chance.random() < 0.5:
            held, tier = tier, held
        yield tier
    yield held


VALUE_ORDERS: dict[str, ValueOrder] = {
    "plain": plain,
    "letters": by_letter_value,
    "lcv": least_constraining,
}
