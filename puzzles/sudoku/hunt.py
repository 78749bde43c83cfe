"""The kinds of case that are aimed at the ways in which sudoku solvers break."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

from puzzles.record import Kind, Options, Oracle, stream
from puzzles.sudoku.generator import LARGEST_SMALL, chosen_size, solutions
from puzzles.sudoku.instance import Sudoku, box_shape, units
from puzzles.sudoku.makers import Maker, needs_a_guess, within_reach

MISSES = 300
"""A kind ends after this many failed tries in a row: the size has no such grids, or too few."""
DISGUISES = 7
"""Making a case takes longer than a quick solver does. So in a long hunt each comes again with its
cells and values in other places, which leads a solver down other paths."""


@dataclass(frozen=True)
class _Recipe:
    name: str
    make: Callable[[Maker, int], Sudoku | None]
    weight: int = 1
    slow: bool = False
    easy: bool = True
    """It keeps within reach of a plain backtracker, so that a correct first solver passes."""
    fresh: int = 100
    """The cases that come before any disguise."""
    trait: Callable[[Sudoku], bool] | None = None


def _recipes(oracle: Oracle[Sudoku]) -> list[_Recipe]:
    def has_several(sudoku: Sudoku) -> bool:
        return solutions(sudoku, oracle) == 2

    def has_none(sudoku: Sudoku) -> bool:
        return solutions(sudoku, oracle) == 0

    return [
        _Recipe("one cell short", Maker.one_short, weight=2),
        _Recipe("already full", Maker.full, trait=lambda sudoku: all(sudoku.cells)),
        _Recipe("a few cells short", Maker.few_empty, weight=2),
        _Recipe("clash in a row", partial(Maker.clash, family=0), easy=False),
        _Recipe("clash in a column", partial(Maker.clash, family=1), easy=False),
        _Recipe("clash in a box", partial(Maker.clash, family=2), easy=False),
        _Recipe("full but invalid", Maker.full_invalid),
        _Recipe("no visible clash", partial(Maker.dead_end, deep=False), trait=has_none),
        _Recipe("several solutions", Maker.several, trait=has_several),
        _Recipe("empty row, column or box", Maker.empty_unit, trait=_has_empty_unit),
        _Recipe("needs a guess", Maker.needs_guess, fresh=20, trait=needs_a_guess),
        _Recipe("unsolvable by search", partial(Maker.dead_end, deep=True), fresh=20),
        _Recipe("ordinary puzzle", Maker.ordinary, fresh=20),
        _Recipe("nearly empty", Maker.nearly_empty, slow=True, trait=_is_nearly_empty),
        _Recipe("clash in a sparse grid", Maker.sparse_clash, slow=True, easy=False),
        _Recipe("hard", Maker.hard, slow=True, easy=False, fresh=20),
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

    def kind(recipe: _Recipe) -> Kind[Sudoku]:
        maker = Maker(size, stream(seed, "sudoku hunt", recipe.name), oracle)
        return Kind(recipe.name, _cases(recipe, maker), recipe.weight, recipe.slow, recipe.trait)

    return list(map(kind, _recipes(oracle)))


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
        if step >= recipe.fresh:
            yield from filter(suits, [_disguised(sudoku, maker.random) for _ in range(DISGUISES)])


def _disguised(sudoku: Sudoku, random: Random) -> Sudoku:
    """The same puzzle, with its values, rows and columns shuffled in ways that keep the rules."""
    size = sudoku.size
    rows, columns = (_shuffled_lines(size, band, random) for band in box_shape(size))
    labels = [0, *random.sample(range(1, size + 1), size)]
    cells = sudoku.cells
    return Sudoku(size, tuple([labels[cells[row * size + at]] for row in rows for at in columns]))


def _shuffled_lines(size: int, band: int, random: Random) -> list[int]:
    bands = [random.random() for _ in range(size // band)]
    return sorted(range(size), key=lambda line: (bands[line // band], random.random()))
