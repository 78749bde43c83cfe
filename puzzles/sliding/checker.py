"""The rules: the blank trades places with a neighbour, stays on the board, and makes the goal."""

from puzzles.errors import excerpt
from puzzles.record import Checked
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.solving import Cell

_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
_POCKET = (0, -1)


def check(instance: Sliding, answer: str) -> Checked:
    tiles = _by_place(instance, instance.board)
    blank = next(place for place, tile in tiles.items() if tile == 0)
    moves = "" if answer == NO_MOVES else answer
    for number, letter in enumerate(moves, 1):
        if letter not in _STEPS:
            rest = excerpt(moves[number - 1 :], 70)
            return Checked(f"move {number} is not U, D, L or R: {rest}")
        target = (blank[0] + _STEPS[letter][0], blank[1] + _STEPS[letter][1])
        if target not in tiles:
            fault = f"move {number} ({letter}) takes the blank off the board from {named(blank)}"
            return Checked(fault, (blank,))
        tiles[blank], tiles[target] = tiles[target], 0
        blank = target
    goal = _by_place(instance, instance.goal)
    if wrong := tuple(place for place in tiles if tiles[place] != goal[place]):
        found, wanted = (board[wrong[0]] or "the blank" for board in (tiles, goal))
        fault = f"the moves do not end at the goal: {named(wrong[0])} holds {found}, not {wanted}"
        hint = "" if moves else "; where there is no path, the answer is `unsolvable`"
        return Checked(fault + hint, wrong)
    return Checked(cost=len(moves))


def named(place: Cell) -> str:
    return "the pocket" if place == _POCKET else f"row {place[0] + 1}, column {place[1] + 1}"


def _by_place(instance: Sliding, board: tuple[int, ...]) -> dict[Cell, int]:
    places = [(row, column) for row in range(instance.rows) for column in range(instance.columns)]
    if instance.pocket:
        places.append(_POCKET)
    return dict(zip(places, board, strict=True))
