"""The kinds of case that are aimed at the ways in which sudoku solvers break."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count, zip_longest
from random import Random

from puzzles.files import shipped
from puzzles.record import Kind, Options, Oracle, stream
from puzzles.sudoku.disguises import mirrored, random_disguise, with_last_candidate_right
from puzzles.sudoku.generator import LARGEST_SMALL, chosen_size, solutions
from puzzles.sudoku.grids import emptied
from puzzles.sudoku.instance import Sudoku, from_line, units
from puzzles.sudoku.makers import Maker, needs_a_guess, within_reach

MISSES = 300
"""A kind ends after this many failed tries in a row: the size has no such grids, or too few."""
MOST_DISGUISES = 40
"""Making a case takes longer than a quick solver does. So as a hunt goes on, each comes again in
ever more disguises."""
_OTHER_SIZES = (4, 6, 16)
_AT_OTHER_SIZES = ("empty row, column or box", "several solutions", "no visible clash")


@dataclass(frozen=True)
class _Recipe:
    name: str
    make: Callable[[Maker, int], Sudoku | None]
    weight: int = 1
    slow: bool = False
    easy: bool = True
    """It keeps within reach of a plain backtracker, so that a correct first solver passes."""
    fresh: int = 40
    """The cases that come before any disguise."""
    trait: Callable[[Sudoku], bool] | None = None
    covers: str | None = None


def _recipes(size: int, oracle: Oracle[Sudoku]) -> list[_Recipe]:
    def has_several(sudoku: Sudoku) -> bool:
        return solutions(sudoku, oracle) == 2

    def has_none(sudoku: Sudoku) -> bool:
        return solutions(sudoku, oracle) == 0

    return [
        _Recipe("one cell short", Maker.one_short, weight=2, fresh=100, covers=f"{size}x{size}"),
        _Recipe("already full", Maker.full, trait=lambda sudoku: all(sudoku.cells)),
        _Recipe("a few cells short", Maker.few_empty, weight=2),
        _Recipe(
            "clash in a row", partial(Maker.clash, family=0), easy=False, covers="clashing givens"
        ),
        _Recipe("clash in a column", partial(Maker.clash, family=1), easy=False),
        _Recipe("clash in a box", partial(Maker.clash, family=2), easy=False),
        _Recipe("full but invalid", Maker.full_invalid),
        _Recipe(
            "no visible clash",
            partial(Maker.dead_end, deep=False),
            trait=has_none,
            covers="no solution",
        ),
        _Recipe("several solutions", Maker.several, trait=has_several, covers="several solutions"),
        _Recipe("empty row, column or box", Maker.empty_unit, trait=_has_empty_unit),
        _Recipe("rivals for a value", Maker.rivals),
        _Recipe("needs a guess", Maker.needs_guess, fresh=10, trait=needs_a_guess),
        _Recipe("unsolvable by search", partial(Maker.dead_end, deep=True), fresh=10),
        _Recipe("ordinary puzzle", Maker.ordinary, fresh=10),
        _Recipe("nearly empty", Maker.nearly_empty, slow=True, trait=_is_nearly_empty),
        _Recipe("clash in a sparse grid", Maker.sparse_clash, slow=True, easy=False),
        _Recipe("hard", Maker.hard, slow=True, easy=False, fresh=10, covers="hard puzzles"),
    ]


def _has_empty_unit(sudoku: Sudoku) -> bool:
    """Or a value that is nowhere among the givens."""
    cells = sudoku.cells
    unit_is_empty = (not any(cells[cell] for cell in unit) for unit in units(sudoku.size))
    return len({0, *cells}) <= sudoku.size or any(unit_is_empty)


def _is_nearly_empty(sudoku: Sudoku) -> bool:
    return sudoku.cells.count(0) > len(sudoku.cells) * 3 // 4


def hunt(options: Options, seed: int, oracle: Oracle[Sudoku]) -> list[Kind[Sudoku]]:
    size = chosen_size(options)
    # The kernels are compiled now, before the hunt's clock starts.
    Maker(4, Random(0), oracle).ordinary(0)

    def maker(name: str, size: int = size) -> Maker:
        return Maker(size, stream(seed, "sudoku hunt", name), oracle)

    recipes = {recipe.name: recipe for recipe in _recipes(size, oracle)}
    kinds = [
        Kind(name, _cases(it, maker(name)), it.weight, it.slow, it.trait, covers=it.covers)
        for name, it in recipes.items()
    ]
    guesses = _cases(recipes["needs a guess"], maker("a guess to undo"))
    kinds.append(Kind("a guess to undo", _both_ways(guesses), 2, beyond="needs a guess"))
    if size == 9:
        name = "no guess works"
        doomed = _cases(_Recipe(name, Maker.no_guess_works, fresh=10), maker(name))
        kinds.append(Kind(name, doomed, beyond="needs a guess"))
        kinds += _stored_kinds(stream(seed, "sudoku hunt", "stored"))
    for other in () if "size" in options else _OTHER_SIZES:
        shape = f"{other}x{other}"
        each = (_cases(recipes[name], maker(f"{name} {shape}", other)) for name in _AT_OTHER_SIZES)
        cases = filter(None, chain.from_iterable(zip_longest(*each)))
        kinds.append(
            Kind(f"size {shape}", cases, beyond="a few cells short", needs=shape, covers=shape)
        )
    return [replace(kind, vary=_varied) for kind in kinds]


def _varied(sudoku: Sudoku, random: Random) -> Sudoku:
    """Two values trade places, and perhaps a given goes."""
    one, other = random.sample(range(1, sudoku.size + 1), 2)
    swap = {one: other, other: one}
    swapped = Sudoku(sudoku.size, tuple(swap.get(value, value) for value in sudoku.cells))
    return emptied(swapped, [random.randrange(len(sudoku.cells))])


def _both_ways(sudokus: Iterator[Sudoku]) -> Iterator[Sudoku]:
    """A solver that guesses the least value, or the greatest, is wrong in one of each pair."""
    for sudoku in sudokus:
        yield from (sudoku, mirrored(sudoku))


def _stored_kinds(random: Random) -> list[Kind[Sudoku]]:
    """Digging at random never gives such puzzles. scripts/find_hard_sudokus.py found them."""
    stored = json.loads(shipped("sudoku", "hard.json").read_bytes())

    def cases(family: str) -> Iterator[Sudoku]:
        pairs = [(from_line(one), from_line(other)) for one, other in stored[family].items()]
        own = Random(random.random())
        return _both_ways(_misleading(pairs, own))

    wide = "three candidates or more"
    return [
        Kind(wide, cases("wide"), 2, beyond="hard"),
        Kind("17 givens", cases("sparse"), beyond=wide, covers="17 givens"),
        Kind("deep search", cases("deep"), beyond=wide, covers="deep searches"),
    ]


def _misleading(pairs: list[tuple[Sudoku, Sudoku]], random: Random) -> Iterator[Sudoku]:
    """From puzzles with their solutions: each with wrong first guesses; then their disguises."""
    for sudoku, solution in random.sample(pairs, len(pairs)):
        yield with_last_candidate_right(sudoku, solution.cells)
    while True:
        yield random_disguise(9, random)(random.choice(pairs)[0])


def _cases(recipe: _Recipe, maker: Maker) -> Iterator[Sudoku]:
    def suits(sudoku: Sudoku) -> bool:
        """On a large grid, hardly anything that needs search is within plain reach."""
        return not recipe.easy or maker.size > LARGEST_SMALL or within_reach(sudoku)

    for step in count():
        tries = filter(None, (recipe.make(maker, step) for _ in range(MISSES)))
        sudoku = next(filter(suits, tries), None)
        if sudoku is None:
            return
        yield sudoku
        for _ in range(min(step - recipe.fresh, MOST_DISGUISES)):
            if suits(other := random_disguise(maker.size, maker.random)(sudoku)):
                yield other
