"""The part of the API that an editor needs: opening a puzzle, and help with its words."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from math import inf
from threading import Event

from compare.make.deadline import Deadline
from compare.make.inputs import Grid, Listings, lists_for, read_grid, read_listings, typed_words
from compare.make.manuscript import Manuscript
from compare.make.words.candidates import Candidate, candidates
from compare.make.words.clueing import Clueing
from compare.make.words.limits import Limits
from compare.make.words.pool import gather
from puzzles.crossword.instance import find_slots
from puzzles.crossword.letters import language_code
from puzzles.crossword.styles import SCANDINAVIAN
from puzzles.errors import InputError
from puzzles.solving import Cell


def open_crossword(grid: Grid, *, words: Listings = (), language: str | None = None) -> Manuscript:
    """A finished puzzle or a draft, with all of its file that can be kept."""
    language = language_code(language)
    return read_grid(grid, read_listings(words, language), language, keep=True)[0]


def clues_for(
    answers: Iterable[str],
    *,
    words: Listings = (),
    clues: Listings = (),
    style: str | None = None,
    language: str | None = None,
) -> dict[str, str]:
    """The clues that these answers, in capitals, would get in one puzzle. Some may get none."""
    language, answers = language_code(language), list(dict.fromkeys(answers))
    lists = read_listings(words, language) or lists_for(answers, language)
    limits = Limits(short_clues=style == SCANDINAVIAN.name)
    pool = gather(lists, read_listings(clues, language), limits, language)
    clueing = Clueing(pool, answers, answers)
    return clueing.shipped | clueing.own


def slot_candidates(
    grid: Grid,
    cell: Cell,
    across: bool,
    *,
    words: Listings = (),
    clues: Listings = (),
    exclude: Iterable[str] = (),
    min_score: int | None = None,
    allow_offensive: bool = False,
    language: str | None = None,
    limit: int | None = None,
    cancel: Event | None = None,
) -> list[Candidate]:
    """The words for the slot through `cell` that leave every crossing slot a word, best first.

    `cell` is a row and a column, from 0. The rest of the grid may still have no fill.
    """
    language = language_code(language)
    manuscript, lists = read_grid(grid, read_listings(words, language), language)
    slots = find_slots(manuscript.rows)
    slot = next((slot for slot in slots if slot.across == across and cell in slot.cells), None)
    if slot is None:
        way = "across" if across else "down"
        raise InputError(f"no word runs {way} through row {cell[0] + 1}, column {cell[1] + 1}")
    banned = frozenset(typed_words(exclude, "exclude", language).words.scores)
    limits = Limits(banned, min_score, allow_offensive, prefer_clued=False)
    pool = gather(lists, read_listings(clues, language), limits, language)
    pool = replace(pool, pulse=Deadline(inf, cancel, None).pulse)
    return list(islice(candidates(pool, slots, slot), limit))
