"""Which letter to try in which cell."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from solvers.compiled import inlined
from solvers.crossword.fast.lanes import LETTERS
from solvers.crossword.fast.propagation import candidates, count_letters, settled
from solvers.crossword.fast.state import NONE, State, view


@inlined
def _uniform(state: State) -> float:
    """A random number from 0 to 1, from the high bits of a linear congruential generator."""
    status = state.status[0]
    status.random = status.random * 6364136223846793005 + 1442695040888963407
    fraction: float = ((status.random >> 40) & 0xFFFFFF) / 0x1000000
    return fraction


@inlined
def choose_slot(state: State) -> int:
    """The fewest candidates for the weight of its open crossings. NONE if the grid is full."""
    best, least = NONE, np.inf
    for number in range(len(state.slots)):
        slot = state.slots[number]
        if slot.size > 1:
            weight = 1e-9
            for at in range(slot.first, slot.first + slot.width):
                square = state.squares[at]
                cell = state.cells[square.cell]
                weight += cell.weight * ((square.crossing != NONE) & (not settled(cell.letters)))
            if state.tune[11]:
                weight *= weight
            if slot.size < least * weight:
                best, least = number, slot.size / weight
    return best


@view
def _sample(state: State, slot: Any, most: int) -> Any:
    """Evenly spaced candidates."""
    step = slot.size // most + 1
    return candidates(state, slot)[int(_uniform(state) * step) :: step]


@inlined
def _weigh_crossing(state: State, square: Any, support: Any) -> None:
    """For each letter, about how many words of the crossing slot have it in this cell."""
    cell = state.cells[square.cell]
    open_crossing = square.crossing != NONE and not settled(cell.letters)
    for letter in range(LETTERS):
        support[letter] = 0.0 if open_crossing else 1.0
    if open_crossing:
        crossing = state.slots[square.crossing]
        origin, width = crossing.origin + square.crossing_position, crossing.width
        words = _sample(state, crossing, int(state.tune[3]))
        for at in range(len(words)):
            support[state.text[np.uint64(origin + words[at] * width)]] += state.appeal[words[at]]
        scale = crossing.size / len(words)
        for letter in range(LETTERS):
            support[letter] = (support[letter] + 0.01) * scale


@inlined
def choose_letter(state: State, slot: Any) -> tuple[int, int]:
    """A square of the slot, and a set of one letter."""
    support, odds, width = state.odds[0], state.odds[1], slot.width
    tune = state.tune
    for position in range(width):
        square = state.squares[slot.first + position]
        cell = state.cells[square.cell]
        _weigh_crossing(state, square, support[position])
        for letter in range(LETTERS):
            odds[position, letter] = 0.0
        letters = cell.letters
        if tune[5] and not settled(letters):
            while letters:
                support[position, trailing_zeros(letters)] *= 1 + tune[5] * _uniform(state)
                letters &= letters - 1
            if cell.remembered:
                support[position, trailing_zeros(cell.remembered)] *= tune[6]
    words = _sample(state, slot, int(tune[4]))
    mode = tune[7]
    for at in range(len(words)):
        word = words[at]
        if state.taken[state.group[word]]:
            continue
        spelling = state.text[slot.origin + word * width :]
        if mode == 0:
            for position in range(width):
                odds[position, spelling[position]] += support[position, spelling[position]]
            continue
        product = np.float64(state.appeal[word])
        for position in range(width):
            product *= support[position, spelling[position]]
        if mode == 1:
            for position in range(width):
                odds[position, spelling[position]] += product
        else:
            for position in range(width):
                odds[position, spelling[position]] = max(
                    product, odds[position, spelling[position]]
                )
    best, best_letter, best_merit = NONE, 0, -np.inf
    for position in range(width):
        square = state.squares[slot.first + position]
        cell = state.cells[square.cell]
        letters = cell.letters
        if settled(letters):
            continue
        total, top, favourite = 1e-300, -1.0, 0
        while letters:
            letter = trailing_zeros(letters)
            total += odds[position, letter]
            if odds[position, letter] > top:
                top, favourite = odds[position, letter], letter
            letters &= letters - 1
        if tune[8] == 0:
            merit = 1 / total
        elif tune[8] == 1:
            merit = top / total
        elif tune[8] == 2:
            merit = 1 / count_letters(cell.letters)
        elif tune[8] == 3:
            merit = 1 / state.slots[square.crossing].size
        elif tune[8] == 4:
            merit = state.slots[square.crossing].size / total
        else:
            merit = total / top
        merit *= cell.weight
        if square.crossing == NONE:
            merit = -1.0
        if best == NONE or merit > best_merit:
            best, best_letter, best_merit = slot.first + position, 1 << favourite, merit
    return best, best_letter
