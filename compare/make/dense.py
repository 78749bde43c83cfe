"""Filling a dense grid from a pool of words. Importing this loads the compiled search."""

from fractions import Fraction

from compare.make import no_fill
from compare.make.words.pool import WordPool
from puzzles.crossword.styles import Style, broken_rule
from puzzles.errors import option
from solvers.crossword.construct.new_grid import fill_new_grid
from solvers.crossword.construct.own_grid import fill_own_grid
from solvers.crossword.construct.task import Filled, FillTask, Rows
from solvers.crossword.fast.vocabulary import Vocabulary

_CUT_SHORT = (
    "time ran out while the fill was being improved, so this seed may give another fill "
    "next time; raise " + option("timeout") + " or lower " + option("effort")
)


def fill_new(
    task: FillTask, pool: WordPool, style: Style, size: tuple[int, int], share: Fraction | None
) -> tuple[Rows, list[str]]:
    """The filled rows, and notes for the user."""
    result = fill_new_grid(task, pool.vocabulary, style, size, share)
    if not isinstance(result, Filled):
        raise no_fill.of_new_grids(task, pool, result, style, share)
    if broken := broken_rule(style, result.rows):
        raise RuntimeError(f"the new grid breaks the rule that {broken}")
    return result.rows, [_CUT_SHORT] * result.cut_short


def fill_own(task: FillTask, pool: WordPool, rows: Rows) -> tuple[Rows, list[str]]:
    """Two forms of a stem are avoided if they can be, but never the cause of a failure."""
    result, notes = fill_own_grid(task, pool.vocabulary, rows), []
    if not isinstance(result, Filled):
        result = fill_own_grid(task, Vocabulary(pool.usable), rows)
        notes.append("no fill turned up without two forms of one word, so it has some")
    if not isinstance(result, Filled):
        raise no_fill.of_own_grid(task, pool, result, rows)
    return result.rows, [_CUT_SHORT] * result.cut_short + notes
