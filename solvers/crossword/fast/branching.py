"""Which letter to try in which cell."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from puzzles.compiled import inlined
from solvers.crossword.fast.lanes import LETTERS
from solvers.crossword.fast.propagation import candidates, settled
from solvers.crossword.fast.state import NONE, State, view

SAMPLE = 384
"""Letters are counted in at most this many candidates of a slot."""
NOISE = 0.3
"""Supports are raised at random by up to this share, so that seeds and restarts differ."""
UNSEEN = 1e-4
"""The share of support for a letter that the sample missed."""


@inlined
def _uniform(state: State) -> float:
    """A random number from 0 to 1, from the high bits of a linear congruential generator."""
    status = state.status[0]
    status.random = status.random * 6364136223846793005 + 1442695040888963407
    fraction: float = ((status.random >> 40) & 0xFFFFFF) / 0x1000000
    return fraction


@inlined
def choose_slot(state: State) -> int:
    """The fewest candidates for a power of its open crossings' weight. NONE if all are full."""
    best, least = NONE, np.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.size > 1:
            weight = 1e-9
            for at in range(slot.first, slot.first + slot.width):
                square = state.squares[at]
                cell = state.cells[square.cell]
                weight += cell.weight * ((square.crossing != NONE) & (not settled(cell.letters)))
            weight = weight**4 if state.status[0].proving else weight**2
            if slot.size < least * weight:
                best, least = number, slot.size / weight
    return best


@view
def _sample(state: State, slot: Any) -> Any:
    """Evenly spaced candidates."""
    step = slot.size // SAMPLE + 1
    return candidates(state, slot)[int(_uniform(state) * step) :: step]


@inlined
def _weigh_crossing(state: State, square: Any, support: Any) -> None:
    """For each letter, about how many words of the crossing slot have it in this cell."""
    letters = state.cells[square.cell].letters
    for letter in range(LETTERS):
        support[letter] = 0
    scale, unseen = 1.0, 1.0
    if square.crossing != NONE and not settled(letters):
        crossing = state.slots[square.crossing]
        origin, width = crossing.origin + square.crossing_position, crossing.width
        words, total = _sample(state, crossing), 0.0
        for at in range(len(words)):
            appeal = state.appeal[words[at]]
            support[state.text[np.uint64(origin + words[at] * width)]] += appeal
            total += appeal
        scale, unseen = crossing.size / total, UNSEEN * total
    noise = 0 if state.status[0].proving else NOISE
    for letter in range(LETTERS):
        support[letter] = (support[letter] + unseen) * scale if letters >> letter & 1 else 0
    while letters:
        support[trailing_zeros(letters)] *= 1 + noise * _uniform(state)
        letters &= letters - 1


@inlined
def _weigh_letters(state: State, slot: Any) -> None:
    """Fill in the odds of each letter at each position.

    They count the ways to fill the slot and all that cross it or, in a proof, the one that crosses
    at that position.
    """
    support, odds, width = state.odds[0], state.odds[1], slot.width
    for position in range(width):
        _weigh_crossing(state, state.squares[slot.first + position], support[position])
        for letter in range(LETTERS):
            odds[position, letter] = 0
    words, proving = _sample(state, slot), state.status[0].proving
    for at in range(len(words)):
        word = words[at]
        spelling = state.text[slot.origin + word * width :]
        if proving:
            for position in range(width):
                odds[position, spelling[position]] += support[position, spelling[position]]
        elif not state.taken[state.group[word]]:
            ways = np.float64(state.appeal[word])
            for position in range(width):
                ways *= support[position, spelling[position]]
            for position in range(width):
                odds[position, spelling[position]] += ways


@inlined
def _rate(odds: Any, letters: int, proving: bool) -> tuple[int, float]:
    """A cell's likeliest letter, and how sure that is or, in a proof, how little it branches."""
    favourite, total = trailing_zeros(letters), 1e-300
    while letters:
        letter = trailing_zeros(letters)
        total += np.sqrt(odds[letter]) if proving else odds[letter]
        if odds[letter] > odds[favourite]:
            favourite = letter
        letters &= letters - 1
    return favourite, (1 if proving else odds[favourite]) / total


@inlined
def choose_letter(state: State, slot: Any) -> tuple[int, int]:
    """An open square of the slot, and a set of one letter. Squares that cross nothing come last."""
    _weigh_letters(state, slot)
    best, best_letter, best_merit = NONE, 0, 0.0
    for position in range(slot.width):
        square = state.squares[slot.first + position]
        cell = state.cells[square.cell]
        if not settled(cell.letters):
            letter, merit = _rate(state.odds[1, position], cell.letters, state.status[0].proving)
            merit = -1 if square.crossing == NONE else merit * cell.weight
            if best == NONE or merit > best_merit:
                best, best_letter, best_merit = slot.first + position, 1 << letter, merit
    return best, best_letter
