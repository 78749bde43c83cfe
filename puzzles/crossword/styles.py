"""The styles of grid, and the rules of each.

Rules are tested on `BlockPattern.white_bits`, where a shift by 1 is a step across and a shift by
the stride is a step down.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from puzzles.crossword.estimate import BlockPattern
from puzzles.crossword.instance import BLOCK, Slot, find_slots
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError
from puzzles.solving import Cell

Rule = Callable[[BlockPattern], bool]


@dataclass(frozen=True)
class Style:
    name: str
    size: tuple[int, int]
    """The default."""
    share: Fraction
    """The default share of cells that are blocks, besides those of the frame."""
    symmetric: bool = True
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """By what each demands."""
    habits: tuple[Rule, ...] = ()
    """What a new grid also keeps to, for its looks."""
    stubs: tuple[int, ...] = ()
    """The lengths that a run of white cells may not have."""
    frame: Callable[[int, int], bool | None] = lambda row, column: None
    """Whether a new grid always has a block in this cell, always a letter, or (None) either."""

    def allows(self, layout: BlockPattern) -> bool:
        return all(rule(layout) for rule in (*self.rules.values(), *self.habits))


def _in_runs(layout: BlockPattern, step: int, length: int) -> int:
    """The cells that lie in a run of at least this length."""
    starts, covered = layout.white_bits, 0
    for at in range(1, length):
        starts &= layout.white_bits >> at * step
    for at in range(length):
        covered |= starts << at * step
    return covered


def _unchecked(layout: BlockPattern) -> int:
    return layout.white_bits & ~(_in_runs(layout, 1, 2) & _in_runs(layout, layout.stride, 2))


def _blocks(layout: BlockPattern) -> int:
    row = (1 << layout.width) - 1
    every_row = ((1 << layout.height * layout.stride) - 1) // ((1 << layout.stride) - 1)
    return row * every_row & ~layout.white_bits


def _apart(cells: int, layout: BlockPattern) -> bool:
    return not cells & (cells >> 1 | cells >> layout.stride)


def _no_short_words(layout: BlockPattern) -> bool:
    return not layout.lengths[2]


def _no_square(cells: int, layout: BlockPattern) -> bool:
    pairs = cells & cells >> 1
    return not pairs & pairs >> layout.stride


def _no_clumps(layout: BlockPattern) -> bool:
    return _no_square(_blocks(layout), layout)


def _few_words(layout: BlockPattern) -> bool:
    """American editors take at most 78 words in a daily grid."""
    return (layout.height, layout.width) != (15, 15) or layout.lengths.total() <= 78


def _white_corners(layout: BlockPattern) -> bool:
    corners = (0, layout.width - 1, -layout.width, -1)
    return all(layout.white[layout.cells[at]] for at in corners)


def _no_idle_blocks(layout: BlockPattern) -> bool:
    """A word starts beside or below every block but those of the first row and column."""
    stride, white, blocks = layout.stride, layout.white_bits, _blocks(layout)
    cells = white | blocks
    inner = blocks & cells << 1 & cells << stride
    return not inner & ~(white >> 1 & white >> 2 | white >> stride & white >> 2 * stride)


def _arrow_frame(row: int, column: int) -> bool | None:
    return None if row and column else (row + column) % 2 == 0


def clue_cell(slot: Slot) -> Cell:
    """Where a Scandinavian grid prints a slot's clue: before it or, at an edge, round a corner."""
    row, column = slot.cells[0]
    if slot.across:
        return (row, column - 1) if column else (row - 1, 0)
    return (row - 1, column) if row else (0, column - 1)


def _room_for_clues(rows: tuple[str, ...]) -> bool:
    homes = Counter(map(clue_cell, find_slots(rows)))
    return all(
        min(row, column) >= 0 and rows[row][column] == BLOCK and count <= 2
        for (row, column), count in homes.items()
    )


CLASSIC = Style("classic", (12, 12), Fraction(1, 6), habits=(_no_clumps,))
AMERICAN = Style(
    "american",
    (15, 15),
    Fraction(17, 100),
    rules={
        "every letter is in two words": lambda layout: not _unchecked(layout),
        "words have three letters or more": _no_short_words,
    },
    habits=(_no_clumps, _few_words),
    stubs=(1, 2),
)
BRITISH = Style(
    "british",
    (13, 13),
    Fraction(1, 15),
    rules={
        "it is a lattice, with no 2×2 square of letters": lambda layout: _no_square(
            layout.white_bits, layout
        ),
        "words have three letters or more": _no_short_words,
    },
    habits=(lambda layout: _apart(_unchecked(layout), layout),),
    stubs=(2,),
    frame=lambda row, column: True if row % 2 and column % 2 else None,
)
JAPANESE = Style(
    "japanese",
    (11, 11),
    Fraction(1, 5),
    rules={
        "the corners are white": _white_corners,
        "no two blocks share a side": lambda layout: _apart(_blocks(layout), layout),
    },
)
SCANDINAVIAN = Style(
    "scandinavian",
    (13, 10),
    Fraction(1, 7),
    symmetric=False,
    habits=(_no_idle_blocks,),
    frame=_arrow_frame,
)
FREEFORM = Style("freeform", (100, 100), Fraction(0), symmetric=False)
"""Its grid is not designed: it is what is left once the words are laid out."""

STYLES = {
    style.name: style for style in (CLASSIC, AMERICAN, BRITISH, JAPANESE, SCANDINAVIAN, FREEFORM)
}


def style_named(name: str) -> Style:
    if name not in STYLES:
        raise InputError(f"no style is called {name!r}; choose from {', '.join(STYLES)}")
    return STYLES[name]


def broken_rule(style: Style, rows: tuple[str, ...]) -> str | None:
    """What the style demands and these rows lack."""
    layout = BlockPattern.of(rows, WordList.of(["AA"]))
    white = [layout.white[cell] for cell in layout.cells]
    if style.symmetric and white != white[::-1]:
        return "the blocks are symmetric under a half turn"
    if not layout.connected():
        return "the white cells are connected"
    if style is SCANDINAVIAN and not _room_for_clues(rows):
        return "every word has a block before it for its clue, and a block holds at most two"
    return next((demand for demand, rule in style.rules.items() if not rule(layout)), None)
