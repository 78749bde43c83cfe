"""Seeded boards for `run` and `generate`."""

from collections.abc import Iterator
from random import Random

from puzzles.errors import InputError, excerpt, option
from puzzles.record import Case, Options, Oracle, stream
from puzzles.sliding import scrambles
from puzzles.sliding.boards import solved_board
from puzzles.sliding.instance import Sliding

SCRAMBLES = ("mixed", "random", "walk", "depth", "unsolvable")
_LONGEST_WALK = 1_000_000
_DEFAULT_WALK = 20
_MIX = (0.25, 0.85, None, 0.45, 0.65, 0.1)
"""Each board's share of the greatest depth in a mixed run. None is an unsolvable board."""
_RANDOM_IN_MIX = (3, 5)
"""These are random boards instead, on the shapes where that is a real test and is still quick."""
_RANDOM_SHAPES = ((3, 4), (3, 5), (4, 4))


def generate(
    options: Options, seed: int, count: int, oracle: Oracle[Sliding]
) -> Iterator[Case[Sliding]]:
    solved = solved_board(options)
    scramble, depth = _scramble_and_depth(options)
    for index in range(count):
        random = stream(seed, "sliding", index)
        if scramble == "mixed":
            board, note = _mixed(solved, index % len(_MIX), random, oracle)
        else:
            board, note = _scrambled(solved, scramble, depth, random, oracle)
        yield Case(f"{solved.rows}x{solved.columns}-{seed}-{index + 1}", board, note)


def easy_reach(solved: Sliding) -> int:
    """The depth that a search with no heuristic soon covers on a board of this size."""
    cells = len(solved.goal)
    return 31 if cells <= 10 else 16 if cells <= 16 else 12 if cells <= 36 else 8


def _scramble_and_depth(options: Options) -> tuple[str, int]:
    given = options.get("depth")
    scramble = options.get("scramble", "mixed" if given is None else "depth")
    if scramble not in SCRAMBLES:
        cause = f" is one of {', '.join(SCRAMBLES)}, not {excerpt(scramble)}"
        raise InputError(option("scramble") + cause)
    if given is None:
        if scramble == "depth":
            raise InputError(option("scramble", "depth") + " needs " + option("depth") + " N")
        return scramble, _DEFAULT_WALK
    if scramble not in ("walk", "depth"):
        cause = " goes with " + option("scramble", "depth") + f" or walk, not {scramble}"
        raise InputError(option("depth") + cause)
    digits = str(given).strip()
    if not digits.isdecimal() or len(digits) > 9 or int(digits) > _LONGEST_WALK:
        cause = f" is a whole number from 0 to {_LONGEST_WALK:,}, not {excerpt(digits)}"
        raise InputError(option("depth") + cause)
    return scramble, int(digits)


def _scrambled(
    solved: Sliding, scramble: str, depth: int, random: Random, oracle: Oracle[Sliding]
) -> tuple[Sliding, str]:
    if scramble == "walk":
        return scrambles.walk(solved, depth, random), f"a random walk of length {depth}"
    if scramble == "depth":
        return scrambles.at_depth(solved, depth, random, oracle), f"at depth {depth} exactly"
    board = scrambles.shuffled(solved, random)
    if scramble == "random":
        return board, "a random solvable board"
    return scrambles.spoiled(board, random), "a random board with two tiles exchanged"


def _mixed(
    solved: Sliding, turn: int, random: Random, oracle: Oracle[Sliding]
) -> tuple[Sliding, str]:
    if turn in _RANDOM_IN_MIX and tuple(sorted((solved.rows, solved.columns))) in _RANDOM_SHAPES:
        return _scrambled(solved, "random", 0, random, oracle)
    if (share := _MIX[turn]) is None:
        scramble = "unsolvable" if scrambles.can_be_unsolvable(solved) else "random"
        return _scrambled(solved, scramble, 0, random, oracle)
    deepest = scrambles.deepest(solved)
    reach = easy_reach(solved) if deepest is None else min(deepest, easy_reach(solved))
    scramble = "walk" if deepest is None else "depth"
    return _scrambled(solved, scramble, min(round(share * reach) + 1, reach), random, oracle)
