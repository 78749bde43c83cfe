"""New grids, chosen by their estimated number of fills. No solver has a say."""

import math
import re
from fractions import Fraction
from random import Random

from puzzles.crossword.climb import Rules, climb, scatter
from puzzles.crossword.estimate import UNIT, BlockPattern
from puzzles.crossword.instance import BLOCK, EMPTY
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, excerpt, option
from puzzles.wording import plural

DEFAULT_SHARE = "1/6"
LONG_SLOT = 8
MARGIN = 0.75
"""The climb stops at this score per white cell. Going on would only remove long words."""
TRIES_PER_CELL = 8
MOST_TRIES = 30_000

Design = tuple[tuple[str, ...], str]
"""The rows of a grid, and how it was chosen."""


def parse_share(text: str) -> Fraction:
    """Such as `1/6`, `0.15` or `15%`."""
    match = re.fullmatch(
        r"([0-9]{1,9}/0*[1-9][0-9]{0,8}|[0-9]{0,9}\.?[0-9]{1,9})(%?)", text.strip()
    )
    if not match or (share := Fraction(match[1]) / (100 if match[2] else 1)) >= 1:
        cause = f" is a share below 1, such as 1/6 or 15%, not {excerpt(text)}"
        raise InputError(option("blocks") + cause)
    return share


def parse_longest(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", str(text).strip()):
        raise InputError(option("longest") + f" is a whole number, not {excerpt(str(text))}")
    return int(text)


def block_count(height: int, width: int, share: Fraction) -> int:
    """The nearest count that a symmetric grid can have. Only one with a centre has an odd count."""
    area = height * width
    step = 1 if area % 2 else 2
    return min(step * round(area * share / step), area - step)


def raw_grid(height: int, width: int, share: Fraction, random: Random) -> Design:
    """Symmetric, and otherwise purely random: it may be in pieces, and often has no fill."""
    area, count = height * width, block_count(height, width, share)
    cells = [EMPTY] * area
    for cell in random.sample(range(area // 2), count // 2) + [area // 2] * (count % 2):
        cells[cell] = cells[-1 - cell] = BLOCK
    rows = tuple("".join(cells[at : at + width]) for at in range(0, area, width))
    return rows, f"{count} blocks placed symmetrically at random"


def design_grid(
    height: int,
    width: int,
    share: Fraction,
    words: WordList,
    random: Random,
    longest: int | None = None,
) -> Design:
    """A symmetric, connected grid with a slot of at least `longest` cells."""
    rules = Rules(longest=long_slot(max(height, width), words, longest))
    layout = BlockPattern(height, width, words)
    count = block_count(height, width, share)
    scatter(layout, count, rules, random)
    tries = min(TRIES_PER_CELL * height * width, MOST_TRIES)
    moves = climb(layout, rules, random, MARGIN, tries)
    return layout.rows(), _describe(layout, count, moves)


def long_slot(side: int, words: WordList, asked: int | None) -> int:
    """The length to protect: what the user asked for, or two thirds of the side, up to 8."""
    possible = max((length for length in words.lengths if length <= side), default=0)
    if asked is None:
        return min(LONG_SLOT, math.ceil(2 * side / 3), possible)
    if asked > side:
        cause = f" does not fit in a grid whose longer side is {side}"
        raise InputError(option("longest", asked) + cause)
    if asked > possible:
        cause = f"the list {words.name} has no such word that fits"
        raise InputError(cause, option("longest", asked))
    return asked


def _describe(layout: BlockPattern, wanted: int, moves: int) -> str:
    blocks = len(layout.cells) - layout.white_bits.bit_count()
    exponent = round(layout.log_fills / UNIT / math.log(10))
    note = (
        f"{blocks} random blocks, {plural(moves, 'move')} to reach an estimated "
        f"10^{exponent} fills; longest slot {layout.longest}"
    )
    if blocks < wanted:
        note += f"; the rules left no room for {wanted} blocks"
    if layout.log_fills < 0:
        note += "; it probably has no fill: try a larger share of blocks or a longer word list"
    return note
