"""A model of the paths of exactly `horizon` moves that never undo a move.

A shortest path undoes nothing, so the least horizon that has a solution is the distance.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, pairwise

from encoders.booleans import Assignment, Booleans
from puzzles.sliding.instance import NO_MOVES, Sliding

Track = list[dict[int, int]]
"""For each time, the variable of each cell that a tile can be in. It is in no other."""


def horizons(puzzle: Sliding) -> Iterator[int]:
    """The lengths that a path can have: a move changes the Manhattan distance by one."""
    return count(_manhattan(puzzle), 2)


def _distance(puzzle: Sliding, one: int, other: int) -> int:
    (row, column), (other_row, other_column) = puzzle.places[one], puzzle.places[other]
    return abs(row - other_row) + abs(column - other_column)


def _journeys(puzzle: Sliding) -> list[tuple[int, int]]:
    """The start and home of each tile but the blank."""
    homes = {tile: cell for cell, tile in enumerate(puzzle.goal)}
    return [(cell, homes[tile]) for cell, tile in enumerate(puzzle.board) if tile]


def _manhattan(puzzle: Sliding) -> int:
    return sum(_distance(puzzle, start, home) for start, home in _journeys(puzzle))


class Path:
    def __init__(self, model: Booleans, puzzle: Sliding, horizon: int) -> None:
        self.model, self.puzzle, self.horizon = model, puzzle, horizon
        self.neighbours = [[cell for _, cell in moves] for moves in puzzle.moves]
        self.detours = (horizon - _manhattan(puzzle)) // 2
        """How many moves can take a tile away from its home: each costs another to make good."""

        self.blank = self._blank_track()
        self.away = [model.variable() for _ in range(horizon)]
        self.tiles = [(self._tile_track(start, home), home) for start, home in _journeys(puzzle)]

        self._blank_walks()
        self._no_move_is_undone()
        self._one_thing_in_each_cell()
        for track, home in self.tiles:
            self._tile_is_somewhere(track)
            self._tile_follows_the_blank(track)
            self._tile_follows_the_blank(track, backwards=True)
            self._moves_away_are_marked(track, home)
        model.at_most(self.detours, self.away)

    def _blank_track(self) -> Track:
        home = self.puzzle.goal.index(0)
        cells = {self.puzzle.board.index(0)}
        track = []
        for left in range(self.horizon, -1, -1):
            track.append(self._within(cells, home, left))
            cells = {near for cell in track[-1] for near in self.neighbours[cell]}
        return track

    def _tile_track(self, start: int, home: int) -> Track:
        """A tile moves only where the blank can meet it, and strays no more than `detours`."""
        puzzle = self.puzzle
        longest = _distance(puzzle, start, home) + 2 * self.detours
        track = [self._within({start}, home, self.horizon)]
        for time, (before, after) in enumerate(pairwise(self.blank), 1):
            cells = set(track[-1]) | {
                near
                for cell in track[-1].keys() & after.keys()
                for near in self.neighbours[cell]
                if near in before
                and _distance(puzzle, start, near) + _distance(puzzle, near, home) <= longest
            }
            track.append(self._within(cells, home, self.horizon - time))
        return track

    def _within(self, cells: set[int], home: int, moves: int) -> dict[int, int]:
        """A variable for each of the cells from which home is at most so many moves away."""
        near = [cell for cell in sorted(cells) if _distance(self.puzzle, cell, home) <= moves]
        return {cell: self.model.variable() for cell in near}

    def _blank_walks(self) -> None:
        for cells in self.blank:
            self.model.exactly_one(list(cells.values()))
        for now, then in (*pairwise(self.blank), *pairwise(self.blank[::-1])):
            for cell, here in now.items():
                self.model.clause(
                    [-here, *(then[it] for it in self.neighbours[cell] if it in then)]
                )

    def _no_move_is_undone(self) -> None:
        for now, later in zip(self.blank, self.blank[2:], strict=False):
            for cell in sorted(now.keys() & later.keys()):
                self.model.clause([-now[cell], -later[cell]])

    def _one_thing_in_each_cell(self) -> None:
        for time, blank in enumerate(self.blank):
            contents = defaultdict(list)
            for cells in (blank, *(track[time] for track, _ in self.tiles)):
                for cell, here in cells.items():
                    contents[cell].append(here)
            for variables in contents.values():
                self.model.exactly_one(variables)

    def _tile_is_somewhere(self, track: Track) -> None:
        """This also fixes the ends: a track has only the start at first, and home at last."""
        for cells in track:
            self.model.exactly_one(list(cells.values()))

    def _tile_follows_the_blank(self, track: Track, backwards: bool = False) -> None:
        """A tile stays unless the blank enters its cell, and then takes the blank's old one."""
        times = list(zip(track, self.blank, strict=True))
        for (now, blank_now), (then, blank_then) in pairwise(times[::-1] if backwards else times):
            for cell, here in now.items():
                self.model.clause([-here, *_at(blank_then, cell), *_at(then, cell)])
                for near, sliding in self._slides(cell, blank_now, blank_then):
                    self.model.clause([-here, *sliding, *_at(then, near)])

    def _moves_away_are_marked(self, track: Track, home: int) -> None:
        for time, away in enumerate(self.away):
            for cell, here in track[time].items():
                for near, sliding in self._slides(cell, self.blank[time], self.blank[time + 1]):
                    further = _distance(self.puzzle, near, home) > _distance(
                        self.puzzle, cell, home
                    )
                    self.model.clause([-here, *sliding, away if further else -away])

    def _slides(
        self, cell: int, blank_now: dict[int, int], blank_then: dict[int, int]
    ) -> list[tuple[int, tuple[int, int]]]:
        """Each cell that this one's tile can slide to, with literals that are false if it does."""
        if cell not in blank_then:
            return []
        sources = [near for near in self.neighbours[cell] if near in blank_now]
        return [(near, (-blank_now[near], -blank_then[cell])) for near in sources]

    def decode(self, true: Assignment) -> str:
        walk = [cell for cells in self.blank for cell, here in cells.items() if here in true]
        moves = self.puzzle.moves
        letters = (letter for at, to in pairwise(walk) for letter, cell in moves[at] if cell == to)
        return "".join(letters) or NO_MOVES

    def legend(self) -> Iterator[tuple[int, str]]:
        """The variables that spell the answer, each with a name. The pocket is in column 0."""
        for time, cells in enumerate(self.blank):
            for cell, here in cells.items():
                row, column = self.puzzle.places[cell]
                yield here, f"blank{time}=r{row + 1}c{column + 1}"


def _at(cells: dict[int, int], cell: int) -> tuple[int, ...]:
    """The cell's variable as part of a clause: nothing, if it has none."""
    return (cells[cell],) if cell in cells else ()
