"""Filling the user's own grid, and saying why when that cannot be done."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from compare.make.filling import Job, fill, filled_rows, spells_only_words
from compare.make.puzzle import NoFill
from compare.make.stock import Stock, is_shipped, some
from compare.make.watch import OutOfTime
from puzzles.crossword.certificate import refute
from puzzles.crossword.instance import EMPTY, Crossword, Slot, find_slots
from puzzles.crossword.shipped import shipped_list
from puzzles.crossword.wordlist import WordList
from puzzles.record import stream
from solvers.crossword.fast.blame import find_core
from solvers.crossword.fast.optimise import Filling
from solvers.crossword.fast.search import Search
from solvers.crossword.fast.vocabulary import Vocabulary

SEARCH = 100_000
"""Decisions for each unit of effort, before a grid is left undecided."""
FIRST_PATIENCE = 5000
PLACEMENT_COST = 100
"""Trying a theme word in a slot takes about as long as this many decisions."""
TRIAL = 5000


def fill_own_grid(job: Job, rows: tuple[str, ...]) -> tuple[str, ...]:
    """Two forms of a stem are avoided if they can be, but never the cause of a failure."""
    slots = find_slots(rows)
    given = [slot.pattern for slot in slots if slot.given]
    waiting = sorted((word for word in job.theme if word not in given), key=len, reverse=True)
    plain = Vocabulary(job.stock.usable)
    for vocabulary in (job.stock.vocabulary, plain):
        search = _Placements(job, vocabulary, given)
        if found := search.run(rows, waiting):
            if vocabulary is plain:
                job.notes.append("no fill turned up without two forms of one word, so it has some")
            return found
    if not search.exhausted:
        raise NoFill(
            "the search gave up; the grid may still have a fill",
            proved=False,
            rows=rows,
            slots=search.troubled[:3],
            advice=["more --effort, another --seed, or a block in one of the slots named"],
        )
    raise _explanation(job, rows, waiting)


class _Placements:
    """Tries each way to put the theme words into slots, with more patience every round."""

    def __init__(self, job: Job, vocabulary: Vocabulary, given: Sequence[str]) -> None:
        self._job, self._vocabulary, self._given = job, vocabulary, given
        self._left = self._budget = SEARCH * job.effort // 2
        self._random = stream(job.seed, "theme")
        self.troubled: tuple[Slot, ...] = ()
        self.exhausted = False
        """It is proved that no placement has a fill."""

    def run(self, rows: tuple[str, ...], words: Sequence[str]) -> tuple[str, ...] | None:
        patience = FIRST_PATIENCE if words else self._budget
        while not self.exhausted and self._left > 0:
            self.exhausted = True
            for placed in self._placements(rows, words):
                filling = self._fill(placed, patience)
                if filling.status == "solved":
                    return filled_rows(self._job, placed, filling)
            patience *= 4
        return None

    def _fill(self, rows: tuple[str, ...], patience: int) -> Filling:
        filling = fill(self._job, rows, self._vocabulary, max(1, min(patience, self._left)))
        self._left -= filling.work
        self.troubled = filling.troubled
        if filling.status == "gave-up":
            self.exhausted = False
        return filling

    def _placements(self, rows: tuple[str, ...], words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        """Depth first, with a stack of its own: there may be as many words as slots."""
        stack = [iter([rows])]
        while stack:
            self._job.watch.report("filling the grid", 1 - self._left / self._budget)
            if (placed := next(stack[-1], None)) is None:
                stack.pop()
            elif self._left <= 0:
                self.exhausted = False
                return
            elif len(stack) > len(words):
                yield placed
            else:
                stack.append(self._with_word(placed, words[len(stack) - 1]))

    def _with_word(self, rows: tuple[str, ...], word: str) -> Iterator[tuple[str, ...]]:
        slots = [slot for slot in find_slots(rows) if _fits(word, slot)]
        self._random.shuffle(slots)
        for slot in sorted(
            slots, key=lambda slot: (not _mirrors_theme(slot, rows), not slot.across)
        ):
            self._job.watch.pulse()
            self._left -= PLACEMENT_COST
            placed = _written(rows, slot, word)
            if spells_only_words(self._job, placed, self._given):
                yield placed


def _fits(word: str, slot: Slot) -> bool:
    return len(word) == len(slot.cells) and all(
        given in (EMPTY, letter) for given, letter in zip(slot.pattern, word, strict=True)
    )


def _mirrors_theme(slot: Slot, rows: tuple[str, ...]) -> bool:
    return all(rows[-1 - row][-1 - column].isalpha() for row, column in slot.cells)


def _written(rows: tuple[str, ...], slot: Slot, word: str) -> tuple[str, ...]:
    grid = list(rows)
    for (row, column), letter in zip(slot.cells, word, strict=True):
        grid[row] = grid[row][:column] + letter + grid[row][column + 1 :]
    return tuple(grid)


def _explanation(job: Job, rows: tuple[str, ...], waiting: Sequence[str]) -> NoFill:
    """The grid is proved to have no fill, which stands even if the time for saying why runs out."""
    crossword = Crossword(rows, job.stock.usable)
    if waiting:
        homeless = [w for w in waiting if not any(_fits(w, slot) for slot in crossword.slots)]
        return NoFill(
            f"no slot of this grid fits {some(homeless)}"
            if homeless
            else f"this grid has no fill, wherever {some(waiting)} may go{_left_out(job.stock)}",
            proved=True,
            rows=rows,
            advice=["give a size and no grid, so that one is designed around the --include words"],
        )
    slots: Sequence[Slot] = ()
    advice: list[str] = []
    try:
        job.watch.report("finding the slots to blame", 0)
        core = find_core(
            crossword, seed=job.seed, budget=SEARCH * job.effort, pulse=job.watch.pulse
        )
        slots = core.slots if core else ()
        advice.extend(_advice(job, slots) if slots else ())
    except OutOfTime:
        advice.append("a longer --timeout, to find out more about the cause")
    message = "this grid has no fill"
    if (plain := refute(crossword)) and set(plain.marks) >= {c for s in slots for c in s.cells}:
        message += f": {plain.reason}"
    elif slots:
        together = f"these {len(slots)} slots cannot be filled together"
        message += f": {together if len(slots) > 1 else 'no word fits this slot'}"
    message += _left_out(job.stock)
    return NoFill(message, proved=True, rows=rows, slots=slots, advice=advice)


def _left_out(stock: Stock) -> str:
    """The proof says nothing of listed words that the search was not allowed to use."""
    limits = stock.limits
    causes = {
        "--min-score": limits.min_score is not None,
        "--clued-only": limits.clued_only,
        "--exclude": limits.exclude,
        "the blocklist": stock.own_offensive,
    }
    named = " and ".join(cause for cause, applies in causes.items() if applies)
    return f" (not counting the words left out by {named})" if named else ""


def _advice(job: Job, slots: Sequence[Slot]) -> Iterator[str]:
    """Changes that were tried, and let these slots be filled; then what is always open."""

    def fills(stock: Stock, tried: Sequence[Slot]) -> bool:
        job.watch.pulse()
        return (
            next(Search(Vocabulary(stock.usable), tried, job.seed).fills(TRIAL), None) is not None
        )

    for change, stock in _wider_stocks(job.stock, {len(slot.cells) for slot in slots}):
        if fills(stock, slots):
            yield f"{change}: these slots can then be filled"
    givens = {
        cell: letter
        for slot in slots
        for cell, letter in zip(slot.cells, slot.pattern, strict=True)
        if letter != EMPTY
    }
    culprits = [
        f"{letter} at row {cell[0] + 1}, column {cell[1] + 1}"
        for cell, letter in list(givens.items())[:30]
        if fills(job.stock, [_without(slot, cell) for slot in slots])
    ]
    if culprits:
        yield f"changing one given letter: {' or '.join(culprits[:3])}"
    longest = max(slots, key=lambda slot: (not slot.given, len(slot.cells)))
    if not longest.given:
        yield f"a block in the slot {longest}, or a word for it in a further --words list"


def _wider_stocks(stock: Stock, lengths: set[int]) -> Iterator[tuple[str, Stock]]:
    limits = stock.limits
    if limits.min_score is not None:
        yield "leaving out --min-score", stock.loosened(min_score=None)
    if limits.clued_only:
        yield "leaving out --clued-only", stock.loosened(clued_only=False)
    if limits.exclude:
        yield "leaving out --exclude", stock.loosened(exclude=frozenset())
    if not limits.allow_offensive and stock.language:
        yield "--allow-offensive", stock.loosened(allow_offensive=True)
    names = [layer.name for layer in stock.layers if is_shipped(layer)]
    wider = {"el": "el-large" if "el" in names else "el", "en": "en"}.get(stock.language or "")
    if wider and wider not in names and "el-large" not in names:
        more = shipped_list(wider)
        needed = {word: more.scores[word] for n in sorted(lengths) for word in more.of_length(n)}
        yield f"adding --words {wider}", replace(stock, layers=(WordList(needed), *stock.layers))


def _without(slot: Slot, cell: tuple[int, int]) -> Slot:
    letters = zip(slot.cells, slot.pattern, strict=True)
    pattern = "".join(EMPTY if place == cell else letter for place, letter in letters)
    return Slot(slot.cells, slot.across, pattern)
