"""Filling a dense grid from a pool of words. Importing this loads the compiled search."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial

from compare.make import no_fill
from compare.make.deadline import Deadline
from compare.make.words.pool import WordPool
from puzzles.crossword.styles import Style, broken_rule
from puzzles.errors import option
from solvers.crossword.construct.monitor import OutOfTime
from solvers.crossword.construct.new_grid import fill_new_grid
from solvers.crossword.construct.own_grid import fill_own_grid
from solvers.crossword.construct.task import Filled, FillTask, Rows, Unfilled
from solvers.crossword.fast.vocabulary import Vocabulary

_Search = Callable[[FillTask, Vocabulary], Filled | Unfilled]

_CUT_SHORT = (
    "time ran out while the fill was being improved, so this seed may give another fill "
    "next time; raise " + option("timeout") + " or lower " + option("effort")
)
_NOT_ALL_CLUED = "no fill turned up among the words that have a clue, so others were let in"


@dataclass(frozen=True)
class Filler:
    """Each method returns the filled rows and notes for the user, or raises `NoFill`."""

    pool: WordPool
    theme: tuple[str, ...]
    seed: int
    effort: int
    polish: int
    deadline: Deadline

    def new_grid(
        self, style: Style, size: tuple[int, int], share: Fraction | None
    ) -> tuple[Rows, list[str]]:
        result, notes = self._clued_first(
            partial(fill_new_grid, style=style, size=size, share=share)
        )
        if not isinstance(result, Filled):
            raise no_fill.of_new_grids(self._task(), self.pool, result, style, share)
        if broken := broken_rule(style, result.rows):
            raise RuntimeError(f"the new grid breaks the rule that {broken}")
        return result.rows, notes + [_CUT_SHORT] * result.cut_short

    def own_grid(self, rows: Rows) -> tuple[Rows, list[str]]:
        """Two forms of a word are avoided if they can be, but never the cause of a failure."""
        result, notes = self._clued_first(partial(fill_own_grid, rows=rows))
        if not isinstance(result, Filled):
            result = fill_own_grid(self._task(), Vocabulary(self.pool.usable), rows)
        if not isinstance(result, Filled):
            raise no_fill.of_own_grid(self._task(), self.pool, result, rows)
        return result.rows, notes + [_CUT_SHORT] * result.cut_short

    def _clued_first(self, search: _Search) -> tuple[Filled | Unfilled, list[str]]:
        """The search among clued words gets half of the time, so that the other has its turn."""
        if clued := self.pool.fully_clued():
            with suppress(OutOfTime):
                first = replace(self, pool=clued, deadline=self.deadline.halved())
                if isinstance(result := search(first._task(), clued.vocabulary), Filled):
                    return result, []
        return search(self._task(), self.pool.vocabulary), [_NOT_ALL_CLUED] if clued else []

    def _task(self) -> FillTask:
        pool = self.pool
        clues = pool.clues if pool.limits.prefer_clued else {}
        traits_of = cache(partial(pool.relations().of_entry, clues))
        return FillTask(
            pool.usable, self.theme, self.seed, self.effort, self.polish, self.deadline, traits_of
        )
