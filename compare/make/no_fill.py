"""Why no fill was found, and what would help."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from compare.make.puzzle import NoFill
from compare.make.words.pool import WordPool, is_shipped, some
from puzzles.crossword.certificate import refute
from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.crossword.shipped import shipped_list
from puzzles.crossword.styles import Style
from puzzles.crossword.wordlist import WordList
from puzzles.errors import joined, option
from solvers.crossword.construct.monitor import OutOfTime
from solvers.crossword.construct.new_grid import most_drafts
from solvers.crossword.construct.own_grid import SEARCH, fills_quickly, fits, is_proved, unplaced
from solvers.crossword.construct.task import FillTask, Rows, Unfilled
from solvers.crossword.fast.blame import find_core

FEW_WORDS = 2000
_FREEFORM = option("style", "freeform")
_SMALLER_THEME = "a larger size, fewer " + option("include") + " words, or " + _FREEFORM
_TRY_HARDER = "more " + option("effort") + ", or another " + option("seed")


def of_new_grids(
    task: FillTask, pool: WordPool, result: Unfilled, style: Style, share: Fraction | None
) -> NoFill:
    tried = most_drafts(task)
    if result.homeless:
        message = f"none of {tried} grids had room for {some(result.homeless)}"
        return NoFill(message, proved=False, advice=[_SMALLER_THEME])
    message = f"none of {tried} {style.name} grids was filled, though another might be"
    return NoFill(message, proved=False, advice=list(_easier(task, pool, share)))


def _easier(task: FillTask, pool: WordPool, share: Fraction | None) -> Iterator[str]:
    limits = pool.limits
    if len(pool.usable) < FEW_WORDS:
        few = f"{len(pool.usable):,} words are few for a dense grid: try " + _FREEFORM
        around = option("include") + " your words and fill around them from a shipped list"
        yield few + ", or " + around
    if task.theme:
        yield _SMALLER_THEME + " for those words alone"
    if limits.min_score is not None:
        yield "a " + option("min-score") + f" below {limits.min_score}"
    if limits.clued_only:
        british = option("style", "british") + ", which needs the fewest words"
        yield "leaving out " + option("clued-only") + ", or " + british
    if share is not None:
        yield "more " + option("blocks") + ", or leaving that option out"
    yield _TRY_HARDER


def of_own_grid(task: FillTask, pool: WordPool, result: Unfilled, rows: Rows) -> NoFill:
    """A search that is exhausted has still proved nothing until its refutation is checked."""
    if not is_proved(task, result):
        return NoFill(
            "the search found no fill, but no proof of that was checked"
            if result.exhausted
            else "the search gave up; the grid may still have a fill",
            proved=False,
            rows=rows,
            slots=result.troubled[:3],
            advice=[_TRY_HARDER, "a block in one of the slots named"],
        )
    crossword = Crossword(rows, pool.usable)
    if waiting := unplaced(task.theme, rows):
        return _of_theme(pool, crossword, waiting)
    return _of_slots(task, pool, crossword)


def _of_theme(pool: WordPool, crossword: Crossword, waiting: Sequence[str]) -> NoFill:
    homeless = [w for w in waiting if not any(fits(w, slot) for slot in crossword.slots)]
    designed = "give a size and no grid, so that one is designed around the "
    return NoFill(
        f"no slot of this grid fits {some(homeless)}"
        if homeless
        else f"this grid has no fill, wherever {some(waiting)} may go" + _left_out(pool),
        proved=True,
        rows=crossword.rows,
        advice=[designed + option("include") + " words"],
    )


def _of_slots(task: FillTask, pool: WordPool, crossword: Crossword) -> NoFill:
    """The grid is proved to have no fill, which stands even if the time for saying why runs out."""
    slots: Sequence[Slot] = ()
    advice: list[str] = []
    try:
        task.monitor.report("finding the slots to blame", 0)
        budget = SEARCH * task.effort
        core = find_core(crossword, seed=task.seed, budget=budget, pulse=task.monitor.pulse)
        slots = core.slots if core else ()
        advice.extend(_advice(task, pool, slots) if slots else ())
    except OutOfTime:
        advice.append("a longer " + option("timeout") + ", to find out more about the cause")
    if len(pool.listed) < FEW_WORDS and not any(slot.given for slot in crossword.slots):
        # With fewer words than slots, no change to the slots at fault will do.
        place = 0 if len(pool.listed) < len(crossword.slots) else len(advice)
        advice.insert(place, _FREEFORM + ", which lays out a short list with no grid to fill")
    message = "this grid has no fill"
    if (plain := refute(crossword)) and set(plain.marks) >= {c for s in slots for c in s.cells}:
        message += f": {plain.reason}"
    elif slots:
        together = f"these {len(slots)} slots cannot be filled together"
        message += f": {together if len(slots) > 1 else 'no word fits this slot'}"
    message += _left_out(pool)
    return NoFill(message, proved=True, rows=crossword.rows, slots=slots, advice=advice)


def _left_out(pool: WordPool) -> str:
    """The proof says nothing of listed words that the search was not allowed to use."""
    limits = pool.limits
    causes = {
        option("min-score"): limits.min_score is not None,
        option("clued-only"): limits.clued_only,
        option("exclude"): limits.exclude,
        "the blocklist": pool.own_offensive,
    }
    named = joined(" and ", (cause for cause, applies in causes.items() if applies))
    return " (not counting the words left out by " + named + ")" if named else ""


def _advice(task: FillTask, pool: WordPool, slots: Sequence[Slot]) -> Iterator[str]:
    """Changes that were tried, and let these slots be filled; then what is always open."""
    for change, wider in _wider_pools(pool, {len(slot.cells) for slot in slots}):
        if fills_quickly(replace(task, words=wider.usable), slots):
            yield change + ": these slots can then be filled"
    givens = {
        cell: letter
        for slot in slots
        for cell, letter in zip(slot.cells, slot.pattern, strict=True)
        if letter != EMPTY
    }
    culprits = [
        f"{letter} at row {cell[0] + 1}, column {cell[1] + 1}"
        for cell, letter in list(givens.items())[:30]
        if fills_quickly(task, [_without(slot, cell) for slot in slots])
    ]
    if culprits:
        yield f"changing one given letter: {' or '.join(culprits[:3])}"
    longest = max(slots, key=lambda slot: (not slot.given, len(slot.cells)))
    if not longest.given:
        listed = "a word for it in a list given with " + option("words")
        yield f"a block in the slot {longest}, or " + listed


def _wider_pools(pool: WordPool, lengths: set[int]) -> Iterator[tuple[str, WordPool]]:
    limits = pool.limits
    if limits.min_score is not None:
        yield "leaving out " + option("min-score"), pool.changed(min_score=None)
    if limits.clued_only:
        yield "leaving out " + option("clued-only"), pool.changed(clued_only=False)
    if limits.exclude:
        yield "leaving out " + option("exclude"), pool.changed(exclude=frozenset())
    if not limits.allow_offensive and pool.language:
        yield option("allow-offensive"), pool.changed(allow_offensive=True)
    names = [layer.name for layer in pool.layers if is_shipped(layer)]
    wider = {"el": "el-large" if "el" in names else "el", "en": "en"}.get(pool.language or "")
    if wider and wider not in names and "el-large" not in names:
        more = shipped_list(wider)
        needed = {word: more.scores[word] for n in sorted(lengths) for word in more.of_length(n)}
        layers = (WordList(needed), *pool.layers)
        yield "adding " + option("words", wider), replace(pool, layers=layers)


def _without(slot: Slot, cell: tuple[int, int]) -> Slot:
    letters = zip(slot.cells, slot.pattern, strict=True)
    pattern = "".join(EMPTY if place == cell else letter for place, letter in letters)
    return Slot(slot.cells, slot.across, pattern)
