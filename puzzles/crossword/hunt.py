"""Small crosswords aimed at the ways in which solvers break. The judge finds their truth."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from puzzles.crossword import traits
from puzzles.crossword.instance import BLOCK, Crossword, Slot, find_slots
from puzzles.crossword.planting import ATTEMPTS, Maker, Rows, entries
from puzzles.crossword.wordlist import WordList
from puzzles.record import Kind, Oracle, stream

LARGEST_SIDE = 5
CASES_PER_SIDE = 6
"""Each kind allows one more row and column after this many cases."""


def _just_enough(maker: Maker) -> Crossword:
    rows = maker.grid()
    return maker.case(rows, entries(maker.fill(rows, variety=12)))


def _one_word_short(maker: Maker) -> Crossword:
    rows = maker.grid()
    filled = maker.fill(rows)
    words = entries(filled)
    maker.random.shuffle(words)
    decoys = maker.decoys(filled, maker.random.randint(1, 5))
    return maker.case(rows, [word for word in words + decoys if word not in words[:1]])


def _two_fills(maker: Maker) -> Crossword:
    rows = maker.grid(0.3)
    return maker.case(rows, entries(maker.fill(rows)) + entries(maker.fill(rows)))


def _with_a_repeat(maker: Maker) -> tuple[Rows, Rows]:
    """A grid, and letters for it in which an entry comes twice, if the size has room for that."""
    for _ in range(ATTEMPTS):
        rows = maker.grid(0.25)
        filled = maker.scribble(rows, maker.letters(3))
        if len(set(words := entries(filled))) < len(words):
            break
    return rows, filled


def _only_by_repeating(maker: Maker) -> Crossword:
    """Decoys keep the list from being merely too short."""
    rows, filled = _with_a_repeat(maker)
    words = entries(filled)
    return maker.case(rows, words + maker.decoys(filled, maker.random.randint(0, 3)))


def _given_letters(maker: Maker) -> Crossword:
    """The list has two fills, and the givens come from one of them or from both."""
    rows = maker.grid()
    first, second = maker.fill(rows), maker.fill(rows)
    tries = (maker.reveal(rows, first, 0.3) for _ in range(ATTEMPTS))
    given = next((each for each in tries if each != rows), first)
    if maker.random.random() < 0.4:
        given = maker.reveal(given, second, 0.15)
    return maker.case(given, entries(first) + entries(second))


def _given_slots(maker: Maker) -> Crossword:
    """Some slots are given whole, and their words are left out of the list."""
    rows = maker.grid()
    filled = maker.fill(rows)
    slots = find_slots(filled)
    chosen = maker.random.sample(slots, min(len(slots), maker.random.randint(1, 2)))
    return _with_given(maker, rows, filled, chosen)


def _given_word_again(maker: Maker) -> Crossword:
    """A word that is given whole would fit another slot, or is given there too."""
    rows, filled = _with_a_repeat(maker)
    words = entries(filled)
    twins = [slot for slot in find_slots(filled) if words.count(slot.pattern) > 1]
    return _with_given(maker, rows, filled, twins[: maker.random.choice((1, 1, 1, 2))])


def _with_given(maker: Maker, rows: Rows, filled: Rows, chosen: list[Slot]) -> Crossword:
    slots = find_slots(filled)
    shown = {cell for slot in chosen for cell in slot.cells}
    given = tuple(
        "".join(filled[row][at] if (row, at) in shown else cell for at, cell in enumerate(text))
        for row, text in enumerate(rows)
    )
    hidden = [slot.pattern for slot in slots if slot not in chosen]
    return maker.case(given, hidden + maker.decoys(filled, 2))


def _unchecked_cells(maker: Maker) -> Crossword:
    shift = maker.random.randrange(2)
    return maker.planted(maker.shaped(lambda row, column: row % 2 == 1 and column % 2 != shift))


def _lone_cell(maker: Maker) -> Crossword:
    rows = maker.grid(0.1)
    top, left = maker.random.randrange(maker.height), maker.random.randrange(maker.width)

    def is_block(row: int, column: int) -> bool:
        distance = abs(row - top) + abs(column - left)
        return distance == 1 or (distance > 1 and rows[row][column] == BLOCK)

    return maker.planted(maker.shaped(is_block))


def _separate_regions(maker: Maker) -> Crossword:
    """The regions compete for the same words, and half the time one is missing."""
    down = maker.width > maker.height
    wall = max(maker.height, maker.width) // 2
    rows = maker.shaped(lambda row, column: (column if down else row) == wall)
    filled = maker.fill(rows, variety=3)
    words = entries(filled) + maker.decoys(filled, 3)
    return maker.case(rows, words[maker.random.randrange(2) :])


def _oblong(maker: Maker) -> Crossword:
    return maker.planted(maker.grid(0.15))


def _dense(maker: Maker) -> Crossword:
    """A few letters and many near misses, so that a search has to back out of deep dead ends."""
    rows = maker.grid(0.25)
    filled = maker.fill(rows, variety=maker.random.randint(2, 4))
    words = entries(filled)
    decoys = maker.decoys(filled, min(len(words), 12))
    return maker.case(rows, words[maker.random.random() < 0.2 :] + decoys)


@dataclass(frozen=True)
class _Recipe:
    name: str
    make: Callable[[Maker], Crossword]
    least_side: int = 2
    weight: int = 1
    oblong: bool = False
    trait: Callable[[Crossword], bool] | None = None
    rule: str | None = None


_GIVEN_WORDS = "A word that is given whole need not be in the list, and may not appear again."
_LONE_CELLS = "A white cell in no slot may hold any letter."
_RECIPES = (
    _Recipe("just enough words", _just_enough),
    _Recipe("one word short", _one_word_short),
    _Recipe("a fill only by repeating a word", _only_by_repeating),
    _Recipe("given letters", _given_letters, trait=traits.has_given_letters),
    _Recipe("slots given whole", _given_slots, trait=traits.has_given_slot, rule=_GIVEN_WORDS),
    _Recipe("a given word that fits again", _given_word_again, least_side=3, rule=_GIVEN_WORDS),
    _Recipe("not square", _oblong, oblong=True, trait=traits.is_oblong),
    _Recipe("two fills", _two_fills),
    _Recipe("unchecked cells", _unchecked_cells, least_side=3),
    _Recipe(
        "a cell in no slot", _lone_cell, least_side=3, trait=traits.has_lone_cell, rule=_LONE_CELLS
    ),
    _Recipe("separate regions", _separate_regions, least_side=3),
    _Recipe("deep backtracking", _dense, least_side=3, weight=6),
)


def _cases(
    recipe: _Recipe,
    size: tuple[int, int] | None,
    source: WordList | None,
    random: Random,
    oracle: Oracle[Crossword],
) -> Iterator[Crossword]:
    """Sides grow up to `size`, and from then on half of the cases have exactly that size."""
    tallest, widest = size or (LARGEST_SIDE, LARGEST_SIDE)
    for number in count():
        reach = recipe.least_side + number // CASES_PER_SIDE
        height, width = (
            random.randint(min(recipe.least_side, side), min(reach, side))
            for side in (tallest, widest)
        )
        if size and reach >= min(LARGEST_SIDE, max(size)) and random.random() < 0.5:
            height, width = size
        if recipe.oblong and height == width > 1:
            height, width = random.choice([(height - 1, width), (height, width - 1)])
        yield recipe.make(Maker(random, height, width, source, oracle))


def _with_a_near_miss(crossword: Crossword, random: Random) -> Crossword:
    words = sorted(crossword.words.scores)
    word, letter = random.choice(words), random.choice(crossword.words.alphabet)
    at = random.randrange(len(word))
    near = word[:at] + letter + word[at + 1 :]
    return Crossword(crossword.rows, WordList.of(sorted([*words, near])))


def kinds(
    size: tuple[int, int] | None, source: WordList | None, seed: int, oracle: Oracle[Crossword]
) -> list[Kind[Crossword]]:
    tallest, widest = size or (LARGEST_SIDE, LARGEST_SIDE)
    covers = {
        "just enough words": f"grids of at most {tallest}x{widest}",
        "one word short": "too few words",
        "given letters": "given letters",
        "deep backtracking": "deep backtracking",
    }
    return [
        Kind(
            recipe.name,
            _cases(recipe, size, source, stream(seed, "hunt", recipe.name), oracle),
            recipe.weight,
            trait=recipe.trait,
            rule=recipe.rule,
            covers=covers.get(recipe.name),
            vary=_with_a_near_miss,
        )
        for recipe in _RECIPES
    ]
