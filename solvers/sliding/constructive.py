"""A path for a board of any size, the way a person finds one. It is not a shortest path.

Rows are finished from the top until two are left, then those from the left until a 2x2 block is
left. The last two tiles of a line cannot be placed one after the other, so both are brought into
a window of six cells, where a small search places them together.
"""

from collections import deque
from collections.abc import Container, Sequence

from puzzles.sliding.instance import Sliding

_OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}


def construct(grid: Sliding) -> str:
    """For a solvable board with no pocket, and at least two rows and two columns."""
    rows, columns = grid.rows, grid.columns
    # Aim at the goal with its blank moved to the last cell, and take those moves back at the end.
    aim = _Board(grid, grid.goal)
    aim.lead_blank({rows * columns - 1}, ())
    board = _Board(grid, grid.board)
    for row in range(rows - 2):
        board.finish_line(range(row * columns, (row + 1) * columns), columns, aim.tiles)
    corner = (rows - 2) * columns
    for cell in range(corner, corner + columns - 2):
        board.finish_line((cell, cell + columns), 1, aim.tiles)
    block = [corner + columns - 2, corner + columns - 1, rows * columns - 2, rows * columns - 1]
    board.arrange({aim.tiles[cell]: cell for cell in block[:3]}, block)
    board.lead_blank({block[3]}, ())
    for letter in reversed(aim.path):
        board.move(_OPPOSITE[letter])
    return "".join(board.path)


class _Board:
    def __init__(self, grid: Sliding, tiles: Sequence[int]) -> None:
        self.places = grid.places
        self.moves = grid.moves
        self.targets = [dict(options) for options in grid.moves]
        self.tiles = list(tiles)
        self.cell_of = {tile: cell for cell, tile in enumerate(tiles)}
        self.finished: set[int] = set()
        self.path: list[str] = []

    def move(self, letter: str) -> None:
        blank = self.cell_of[0]
        target = self.targets[blank][letter]
        tile = self.tiles[target]
        self.tiles[blank], self.tiles[target] = tile, 0
        self.cell_of[tile], self.cell_of[0] = blank, target
        if self.path and self.path[-1] == _OPPOSITE[letter]:
            self.path.pop()
        else:
            self.path.append(letter)

    def finish_line(self, line: Sequence[int], inwards: int, aim: Sequence[int]) -> None:
        """`inwards` is the step from a cell of this line to its neighbour in the next."""
        *singles, near, far = line
        for cell in singles:
            self.drag(aim[cell], cell, {cell})
            self.finished.add(cell)
        pair = {aim[near]: near, aim[far]: far}
        if any(self.cell_of[tile] != cell for tile, cell in pair.items()):
            window = [cell + step * inwards for step in range(3) for cell in (near, far)]
            self.drag(aim[near], far, {far})
            self.finished.add(far)
            self.drag(aim[far], far + inwards, window)
            self.lead_blank(window, (self.cell_of[aim[far]],))
            self.arrange(pair, window)
        self.finished.update((near, far))

    def drag(self, tile: int, target: int, near_enough: Container[int]) -> None:
        row, column = self.places[target]

        def remoteness(cell: int) -> int:
            # Squares favour the diagonal, where a step takes three moves and not five.
            return (self.places[cell][0] - row) ** 2 + (self.places[cell][1] - column) ** 2

        while (cell := self.cell_of[tile]) not in near_enough:
            open_moves = [move for move in self.moves[cell] if move[1] not in self.finished]
            letter, ahead = min(open_moves, key=lambda move: remoteness(move[1]))
            self.lead_blank((ahead,), (cell,))
            self.move(_OPPOSITE[letter])

    def lead_blank(self, targets: Container[int], avoided: Sequence[int]) -> None:
        """By a shortest route that disturbs no finished or avoided cell."""
        queue = deque([(self.cell_of[0], "")])
        seen = {self.cell_of[0], *avoided}
        while True:
            cell, route = queue.popleft()
            if cell in targets:
                break
            for letter, neighbour in self.moves[cell]:
                if neighbour not in seen and neighbour not in self.finished:
                    seen.add(neighbour)
                    queue.append((neighbour, route + letter))
        for letter in route:
            self.move(letter)

    def arrange(self, homes: dict[int, int], window: Container[int]) -> None:
        """Bring these tiles home by moves inside the window, whatever becomes of the others."""
        start = (self.cell_of[0], tuple(self.cell_of[tile] for tile in homes))
        queue, seen = deque([(*start, "")]), {start}
        while True:
            blank, cells, route = queue.popleft()
            if cells == tuple(homes.values()):
                break
            for letter, target in self.moves[blank]:
                state = (target, tuple(blank if cell == target else cell for cell in cells))
                if target in window and state not in seen:
                    seen.add(state)
                    queue.append((*state, route + letter))
        for letter in route:
            self.move(letter)
