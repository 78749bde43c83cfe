"""Filling a grid whose blocks stay put, with theme words wherever they can go."""

from collections.abc import Iterator, Sequence

from puzzles.crossword.certificate import refute
from puzzles.crossword.instance import EMPTY, Crossword, Slot, find_slots
from puzzles.record import stream
from solvers.crossword.construct.task import Filled, FillTask, Rows, Unfilled
from solvers.crossword.fast.refutation import proves_no_fill
from solvers.crossword.fast.search import Search
from solvers.crossword.fast.vocabulary import Vocabulary

SEARCH = 100_000
"""Decisions for each unit of effort, before a grid is left undecided."""
FIRST_PATIENCE = 5000
PLACEMENT_COST = 100
"""Trying a theme word in a slot takes about as long as this many decisions."""
TRIAL = 5000


def unplaced(theme: Sequence[str], rows: Rows) -> list[str]:
    """The theme words that the grid does not give already, the longest first."""
    given = {slot.pattern for slot in find_slots(rows)}
    return sorted((word for word in theme if word not in given), key=len, reverse=True)


def fill_own_grid(task: FillTask, vocabulary: Vocabulary, rows: Rows) -> Filled | Unfilled:
    return _Placements(task, vocabulary, rows).run()


def is_proved(task: FillTask, result: Unfilled) -> bool:
    """Whether each dead end has a certificate, or a refutation that the checker accepts."""

    def refuted(crossword: Crossword) -> bool:
        task.monitor.report("checking that there is no fill", 0)
        budget, pulse = SEARCH * task.effort, task.monitor.pulse
        return refute(crossword) is not None or proves_no_fill(
            crossword, seed=task.seed, budget=budget, pulse=pulse
        )

    return result.exhausted and all(
        refuted(Crossword(rows, task.words)) for rows in result.dead_ends
    )


def fills_quickly(task: FillTask, slots: Sequence[Slot]) -> bool:
    """Whether a short search fills these slots, with all others ignored."""
    task.monitor.pulse()
    return next(Search(Vocabulary(task.words), slots, task.seed).fills(TRIAL), None) is not None


class _Placements:
    """Tries each way to put the theme words into slots, with more patience every round."""

    def __init__(self, task: FillTask, vocabulary: Vocabulary, rows: Rows) -> None:
        self._task, self._vocabulary, self._rows = task, vocabulary, rows
        self._given = [slot.pattern for slot in find_slots(rows) if slot.given]
        self._left = self._budget = SEARCH * task.effort // (20 if task.hasty else 2)
        self._random = stream(task.seed, "theme")
        self._exhausted = False

    def run(self) -> Filled | Unfilled:
        words = unplaced(self._task.theme, self._rows)
        patience = FIRST_PATIENCE if words else self._budget
        troubled: tuple[Slot, ...] = ()
        tried: list[Rows] = []
        while not self._exhausted and self._left > 0:
            self._exhausted, tried = True, []
            for rows in self._placements(self._rows, words):
                result = self._task.fill(rows, self._vocabulary, max(1, min(patience, self._left)))
                if isinstance(result, Filled):
                    return result
                self._left -= result.work
                self._exhausted &= result.exhausted
                troubled = result.troubled
                tried.append(rows)
            patience *= 4
        return Unfilled(
            self._exhausted, self._budget - self._left, troubled, dead_ends=tuple(tried)
        )

    def _placements(self, rows: Rows, words: Sequence[str]) -> Iterator[Rows]:
        """Depth first, with a stack of its own: there may be as many words as slots."""
        stack = [iter([rows])]
        while stack:
            self._task.monitor.report("filling the grid", 1 - self._left / self._budget)
            if (placed := next(stack[-1], None)) is None:
                stack.pop()
            elif self._left <= 0:
                self._exhausted = False
                return
            elif len(stack) > len(words):
                yield placed
            else:
                stack.append(self._with_word(placed, words[len(stack) - 1]))

    def _with_word(self, rows: Rows, word: str) -> Iterator[Rows]:
        slots = [slot for slot in find_slots(rows) if fits(word, slot)]
        self._random.shuffle(slots)
        for slot in sorted(
            slots, key=lambda slot: (not _mirrors_theme(slot, rows), not slot.across)
        ):
            self._task.monitor.pulse()
            self._left -= PLACEMENT_COST
            placed = _written(rows, slot, word)
            if self._task.spells_only_words(placed, self._given):
                yield placed


def fits(word: str, slot: Slot) -> bool:
    return len(word) == len(slot.cells) and all(
        given in (EMPTY, letter) for given, letter in zip(slot.pattern, word, strict=True)
    )


def _mirrors_theme(slot: Slot, rows: Rows) -> bool:
    return all(rows[-1 - row][-1 - column].isalpha() for row, column in slot.cells)


def _written(rows: Rows, slot: Slot, word: str) -> Rows:
    grid = list(rows)
    for (row, column), letter in zip(slot.cells, word, strict=True):
        grid[row] = grid[row][:column] + letter + grid[row][column + 1 :]
    return tuple(grid)
