"""Boards as single integers, which are small to remember and quick to change."""

from collections.abc import Iterator, Sequence

from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.solving import Outcome, Step

_WORDS = {"U": "up", "R": "right", "D": "down", "L": "left"}


class Space:
    """The boards of one puzzle. A state has a few bits for each cell, the first cell lowest."""

    def __init__(self, instance: Sliding) -> None:
        self._places = instance.places
        self._bits = bits = len(instance.board).bit_length()
        self.mask = (1 << bits) - 1
        self.start, self.goal = self._pack(instance.board), self._pack(instance.goal)
        self.blank = instance.board.index(0)
        self.moves = [
            [
                (letter, cell, bits * cell, (1 << bits * blank) - (1 << bits * cell))
                for letter, cell in options
            ]
            for blank, options in enumerate(instance.moves)
        ]
        """For each cell of the blank: the move, the cell reached, that cell's shift, and what
        the state gains for each unit of the tile there."""

    def successors(self, state: int, blank: int) -> Iterator[tuple[str, int, int]]:
        """Each move, with the state and the blank's cell after it."""
        for letter, cell, shift, gain in self.moves[blank]:
            yield letter, state + (state >> shift & self.mask) * gain, cell

    def board(self, state: int) -> list[int]:
        return [state >> self._bits * cell & self.mask for cell in range(len(self._places))]

    def arrival(self, state: int, depth: int, letter: str, remark: str = "") -> Step:
        """The trace of reaching a state by a move, or of starting there."""
        tiles = [str(tile or "_") for tile in self.board(state)]
        move = f"blank {_WORDS[letter]}" if letter else "start"
        return Step("try", depth, f"{move}: {' '.join(tiles)}{remark}", self._places, tuple(tiles))

    def _pack(self, board: Sequence[int]) -> int:
        return sum(tile << self._bits * cell for cell, tile in enumerate(board))


Parents = dict[int, tuple[int, str]]
"""The state before each one and the move from there. The start has the empty move."""


def path_to(state: int, parents: Parents) -> str:
    letters = []
    while (link := parents[state])[1]:
        state = link[0]
        letters.append(link[1])
    return "".join(reversed(letters))


def found(path: str) -> Step:
    return Step("solution", len(path), f"the goal, by a path of length {len(path)}")


def solved(path: str, optimal: bool, work: int) -> Outcome:
    return Outcome("solved", path or NO_MOVES, optimal=optimal, work=work)
