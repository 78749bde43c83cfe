"""Boards aimed at the ways in which sliding solvers break."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, cycle, islice, zip_longest
from random import Random

from puzzles.files import shipped
from puzzles.record import OTHER_GOALS, Kind, Options, Oracle, stream
from puzzles.sliding import scrambles
from puzzles.sliding.boards import solved_board
from puzzles.sliding.distances import distances
from puzzles.sliding.generator import easy_reach
from puzzles.sliding.goals import goal_name, named_goal
from puzzles.sliding.instance import Sliding
from puzzles.sliding.parity import is_solvable
from puzzles.sliding.play import play

_SYMMETRIES = [
    str.maketrans("URDL", image)
    for image in ("URDL", "LDRU", "RDLU", "DRUL", "DLUR", "RULD", "LURD", "ULDR")
]
_MOST_REPEATS = 200
_DEEPEST_BOARDS = 12
_OTHER_SIZES = ("4x4", "2x2", "2x3", "3x4", "5x5")
_LONGEST_AT_OTHER_SIZES = 13
_LONGEST_TO_OTHER_GOALS = 25


def kinds(options: Options, seed: int, oracle: Oracle[Sliding]) -> list[Kind[Sliding]]:
    solved = solved_board(options)

    def random(purpose: str) -> Random:
        return stream(seed, "sliding hunt", purpose)

    shape = f"{solved.rows}x{solved.columns}"
    found = [
        Kind("already solved", iter([solved]), trait=lambda it: it.board == it.goal),
        Kind("near the goal", _distinct(_near(solved, random("near"))), weight=2, covers=shape),
    ]
    if traps := list(_distinct(_traps(solved))):
        found.append(Kind("trap for an overestimate", iter(traps), weight=4))
    if scrambles.can_be_unsolvable(solved):
        spoiled = _distinct(_unsolvable(solved, random("unsolvable")))
        found.append(Kind("unsolvable", spoiled, trait=_is_unsolvable, covers="unsolvable boards"))
    found.append(Kind("random", _distinct(_growing(solved, random("random"), oracle)), weight=2))
    if most := scrambles.deepest(solved):
        few = islice(_distinct(_deepest(solved, random("deepest"), oracle)), _DEEPEST_BOARDS)
        found.append(Kind("deepest", few, slow=True, covers=f"paths of {most} moves"))
    if "goal" not in options and not solved.pocket and len(solved.goal) > 2:
        boards = _distinct(_to_other_goals(solved, random("goals")))
        found.append(
            Kind(OTHER_GOALS, boards, 3, beyond="random", needs=OTHER_GOALS, covers=OTHER_GOALS)
        )
    if not ("size" in options or solved.pocket) and goal_name(options.get("goal", "last")):
        for size in _OTHER_SIZES:
            boards = _distinct(_shallow(solved_board({**options, "size": size}), random(size)))
            found.append(Kind(f"size {size}", boards, beyond="random", needs=size, covers=size))
    return [replace(kind, vary=_varied) for kind in found]


def _varied(board: Sliding, random: Random) -> Sliding:
    return scrambles.walk(board, random.randint(1, 4), random)


def _is_unsolvable(board: Sliding) -> bool:
    return not is_solvable(board)


def _to_other_goals(solved: Sliding, random: Random) -> Iterator[Sliding]:
    """They have both parities, and the blank's home in the middle, a corner and a side."""
    first, spiral = (
        named_goal(it, solved.rows, solved.columns, False) for it in ("first", "spiral")
    )
    tiles = random.sample(range(1, len(first)), len(first) - 1)
    goals = [goal for goal in (spiral, first, (tiles[0], 0, *tiles[1:])) if goal != solved.goal]
    for length in cycle(range(3, min(easy_reach(solved), _LONGEST_TO_OTHER_GOALS), 3)):
        for goal in goals:
            yield scrambles.walk(replace(solved, board=goal, goal=goal), length, random)


def _shallow(solved: Sliding, random: Random) -> Iterator[Sliding]:
    """Within the reach of a breadth-first search. The first has its blank in another row than the
    goal has, which is what the parity rule of an even width turns on."""
    yield from (after for letter in "UD" if (after := play(solved, letter)[0]) != solved)
    for length in cycle(range(4, min(easy_reach(solved), _LONGEST_AT_OTHER_SIZES) + 1)):
        yield scrambles.walk(solved, length, random)


def _distinct(boards: Iterable[Sliding]) -> Iterator[Sliding]:
    """Each board once. It ends when new ones stop coming, as they do on a small shape."""
    seen, repeats = set(), 0
    for board in boards:
        repeats = repeats + 1 if board.board in seen else 0
        if repeats > _MOST_REPEATS:
            return
        if not repeats:
            seen.add(board.board)
            yield board


def _near(solved: Sliding, random: Random) -> Iterator[Sliding]:
    """Every first move, then short walks, which leave the blank in rows of both parities."""
    yield from (play(solved, letter)[0] for letter, _ in solved.moves[solved.goal.index(0)])
    for index in count():
        yield scrambles.walk(solved, 2 + index % 7, random)


def _unsolvable(solved: Sliding, random: Random) -> Iterator[Sliding]:
    for length in range(4):
        yield scrambles.spoiled(scrambles.walk(solved, length, random), random)
    while True:
        yield scrambles.spoiled(scrambles.shuffled(solved, random), random)


def _growing(solved: Sliding, random: Random, oracle: Oracle[Sliding]) -> Iterator[Sliding]:
    """Ever deeper, then uniformly random if a simple solver can manage that."""
    reach, deepest = easy_reach(solved), scrambles.deepest(solved)
    if deepest is None:
        for index in count():
            yield scrambles.walk(solved, min(6 + index, reach - index % 2), random)
    else:
        for depth in range(9, min(deepest, 20)):
            yield scrambles.at_depth(solved, depth, random, oracle)
        while True:
            yield scrambles.shuffled(solved, random)


def _deepest(solved: Sliding, random: Random, oracle: Oracle[Sliding]) -> Iterator[Sliding]:
    deepest = scrambles.deepest(solved) or 0
    if table := distances(solved):
        yield from (table.board(deepest, index) for index in range(min(table.count(deepest), 4)))
    while True:
        yield scrambles.at_depth(solved, max(deepest - random.randrange(3), 0), random, oracle)


def _traps(solved: Sliding) -> Iterator[Sliding]:
    """The stored 3x3 traps, a heuristic at a time in turn, wherever they fit this board.

    A trap is stored as the blank's walk from the goal. Heuristics do not care how tiles are
    numbered or the board is turned, so a walk serves every goal with the same kind of home.
    """
    start = play(solved, "R")[0] if solved.pocket and solved.goal[-1] == 0 else solved
    row, column = start.places[start.board.index(0)]
    borders = (row in (0, solved.rows - 1)) + (column in (0, solved.columns - 1))
    stored = json.loads(shipped("sliding", "traps.json").read_text(encoding="utf-8"))
    by_heuristic = stored[("centre", "edge", "corner")[borders]].values()
    walks = [walk for walk in chain.from_iterable(zip_longest(*by_heuristic)) if walk]
    if distances(solved) is None:
        walks = [walk for walk in walks if len(walk) <= easy_reach(solved)]
    for symmetry in _SYMMETRIES:
        for walk in walks:
            board, made = play(start, walk.translate(symmetry))
            if made == len(walk):
                yield board
