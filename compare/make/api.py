"""Making crosswords from Python. The command line and the web page both go through here.

    >>> puzzle = make_crossword("9x9", style="british", clued_only=True, effort=1)
    >>> render_crossword(puzzle, "pdf", title="Σταυρόλεξο")[:4]
    b'%PDF'

Bad input raises `InputError`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from threading import Event

from compare.make.deadline import Deadline, Progress
from compare.make.finish import blank, finish, verify
from compare.make.freeform import make_freeform
from compare.make.puzzle import Entry, MadeCrossword, NoFill
from compare.make.render.formats import FORMATS, LONGEST_TITLE, render_crossword
from compare.make.render.presentation import NUMBERINGS, PAPERS, VARIANTS
from compare.make.words.pool import (
    Limits,
    Listing,
    WordPool,
    gather,
    read_listing,
    some,
    typed_word,
)
from puzzles.crossword.certificate import refute
from puzzles.crossword.generator import parse_share
from puzzles.crossword.instance import EMPTY, Crossword, check_size, find_slots
from puzzles.crossword.reader import read_crosswords
from puzzles.crossword.shipped import DEFAULT_LIST
from puzzles.crossword.styles import (
    CLASSIC,
    FREEFORM,
    SCANDINAVIAN,
    STYLES,
    Style,
    broken_rule,
    style_named,
)
from puzzles.crossword.wordfile import WordFile
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, option
from puzzles.record import parse_size
from puzzles.source import Source
from solvers.crossword.construct.draft import SMALLEST_SIDE, check_shape
from solvers.crossword.construct.monitor import OutOfTime

__all__ = [
    "FORMATS",
    "LONGEST_TITLE",
    "NUMBERINGS",
    "PAPERS",
    "SMALLEST_SIDE",
    "STYLES",
    "VARIANTS",
    "Entry",
    "MadeCrossword",
    "NoFill",
    "check_shape",
    "design_grid",
    "finish_crossword",
    "make_crossword",
    "render_crossword",
]

DEFAULT_EFFORT = 10
DEFAULT_TIMEOUT = 60.0
SHORT_LIST = 200

Listings = Listing | Sequence[Listing]


def design_grid(
    size: str | None = None,
    *,
    style: str = CLASSIC.name,
    blocks: str | None = None,
    words: Listings = (),
    seed: int = 0,
    cancel: Event | None = None,
) -> tuple[str, ...]:
    """Rows of `#` and `.` that are likely to fill from these words. No fill is tried."""
    from solvers.crossword.construct.new_grid import drafts
    from solvers.crossword.construct.task import FillTask

    chosen = style_named(style)
    if chosen is FREEFORM:
        raise InputError("a freeform crossword has no grid until its words are laid out")
    shape = _shape(size, chosen)
    deadline = Deadline(float("inf"), cancel, None)
    pool = replace(gather(_read(words) or _read(DEFAULT_LIST), (), Limits()), pulse=deadline.pulse)
    task = FillTask(pool.usable, (), seed, 1, 1, deadline)
    draft = next(drafts(task, chosen, shape, _share(blocks)))
    assert not isinstance(draft, str)
    return draft.rows


def make_crossword(
    size: str | None = None,
    *,
    grid: str | Source | None = None,
    style: str | None = None,
    blocks: str | None = None,
    words: Listings = (),
    clues: Listings = (),
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    min_score: int | None = None,
    clued_only: bool = False,
    prefer_clued: bool = True,
    allow_offensive: bool = False,
    seed: int = 0,
    effort: int = DEFAULT_EFFORT,
    polish: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> MadeCrossword:
    """Design and fill a grid of a `size` such as `12x12`, or fill `grid`, whose blocks stay put.

    `grid` is the text of a grid, or a file of it. If a `style` is named, it must keep its rules.
    `words` and `clues` are each a shipped list's name, a path, an upload, or several in layers.
    Effort is counted in work, so equal arguments give equal puzzles.
    `polish` is the effort for improving the first fill, if not `effort`; 1 suits a page.
    It raises `NoFill` without a fill, and `Cancelled` soon after `cancel` is set.
    """
    chosen = style_named(style or CLASSIC.name)
    if effort < 1:
        raise InputError(option("effort") + " is a whole number from 1 up")
    if blocks is not None and (grid is not None or chosen is FREEFORM):
        raise InputError(
            option("blocks") + " is for a new dense grid, not your own or a freeform one"
        )
    deadline = Deadline(timeout, cancel, progress)
    theme = tuple(dict.fromkeys(typed_word(word, option("include")) for word in include))
    banned = frozenset(typed_word(word, option("exclude")) for word in exclude)
    if both := [word for word in theme if word in banned]:
        raise InputError(
            "both " + option("include") + " and " + option("exclude") + f" name {some(both)}"
        )
    limits = Limits(
        banned, min_score, allow_offensive, clued_only, prefer_clued, chosen is SCANDINAVIAN
    )
    rows, lists = None, _read(words)
    if grid is not None:
        rows, lists = _own_grid(grid, size, chosen if style else None, lists)
    elif chosen is FREEFORM:
        lists = lists or _theme_as_list(theme)
    pool = gather(lists or _read(DEFAULT_LIST), _read(clues), limits)
    pool = replace(pool, pulse=deadline.pulse)
    pool.check_alphabet(theme, option("include"))
    try:
        if rows is None and chosen is FREEFORM:
            return make_freeform(pool, theme, _shape(size, chosen), seed, effort, deadline)
        if rows is not None and EMPTY not in "".join(rows) and not theme:
            return _already_filled(rows, pool, style)
        from compare.make.dense import Filler

        filler = Filler(pool, theme, seed, effort, polish or effort, deadline)
        if rows is None:
            filled, notes = filler.new_grid(chosen, _shape(size, chosen, theme), _share(blocks))
            rows, style = blank(filled), chosen.name
        else:
            filled, notes = filler.own_grid(rows)
    except OutOfTime:
        message = f"time ran out after {timeout:g} s; there may still be a fill"
        raise NoFill(message, proved=False, advice=["a longer " + option("timeout")]) from None
    verify(rows, filled, pool.usable, theme)
    return finish(filled, pool, style, _kept_out(pool, theme) + notes + _unused(pool, filled))


def finish_crossword(
    grid: str | Source, *, style: str | None = None, words: Listings = (), clues: Listings = ()
) -> MadeCrossword:
    """The puzzle of a grid that is already filled. Its words need not be in the lists."""
    chosen = style_named(style) if style else None
    rows, lists = _own_grid(grid, None, chosen, _read(words))
    if EMPTY in "".join(rows):
        raise InputError("the grid still has empty cells")
    limits = Limits(short_clues=chosen is SCANDINAVIAN)
    return _already_filled(rows, gather(lists, _read(clues), limits), style)


def _read(listings: Listings) -> list[WordFile]:
    return list(map(read_listing, [listings] if isinstance(listings, Listing) else listings))


def _share(blocks: str | None) -> Fraction | None:
    return None if blocks is None else parse_share(blocks)


def _shape(size: str | None, style: Style, theme: Sequence[str] = ()) -> tuple[int, int]:
    shape = style.size if size is None else parse_size(size)
    check_size(*shape)
    if style is not FREEFORM:
        check_shape(style, *shape)
    if long := [word for word in theme if len(word) > max(shape)]:
        raise InputError(
            f"a {shape[0]}x{shape[1]} grid is too small for {some(long)}", option("include")
        )
    return shape


def _own_grid(
    grid: str | Source, size: str | None, style: Style | None, lists: list[WordFile]
) -> tuple[tuple[str, ...], list[WordFile]]:
    source = Source.from_text(grid, "grid") if isinstance(grid, str) else grid
    listed = gather(lists, (), Limits()).listed if lists else None
    case, *others = islice(read_crosswords(source, listed), 2)
    if others:
        raise InputError("a crossword is made from one grid, and here is a second", others[0].name)
    rows = case.instance.rows
    if size is not None and parse_size(size) != (len(rows), len(rows[0])):
        raise InputError(f"this grid is {len(rows)}x{len(rows[0])}, not {size}", source.name)
    if not find_slots(rows):
        raise InputError("this grid has no room for a word of two letters", source.name)
    if style and (broken := broken_rule(style, rows)):
        raise InputError(f"this grid is not {style.name}, where {broken}", source.name)
    return rows, lists or [WordFile(case.instance.words, {})]


def _already_filled(rows: tuple[str, ...], pool: WordPool, style: str | None) -> MadeCrossword:
    if certificate := refute(Crossword(rows, pool.listed)):
        slots = [slot for slot in find_slots(rows) if set(slot.cells) <= set(certificate.marks)]
        advice = ["changing one of the two"]
        raise NoFill(certificate.reason, proved=True, rows=rows, slots=slots, advice=advice)
    verify(rows, rows, WordList({}), ())
    return finish(rows, pool, style)


def _kept_out(pool: WordPool, theme: Sequence[str]) -> list[str]:
    words = [word for word in pool.own_offensive if word not in theme]
    note = f"left out of your list as offensive: {some(words)}; "
    return [note + option("allow-offensive") + " keeps them"] if words else []


def _unused(pool: WordPool, rows: tuple[str, ...]) -> list[str]:
    """A short list was probably meant to go into the grid, not merely to be drawn on."""
    own = pool.own_words
    used = len({slot.pattern for slot in find_slots(rows)}.intersection(own))
    note = (
        f"the grid has {used} of your {len(own)} words; " + option("include") + " insists on a word"
    )
    return [note] if len(pool.layers) > 1 and used < len(own) <= SHORT_LIST else []


def _theme_as_list(theme: Sequence[str]) -> list[WordFile]:
    return [WordFile(WordList.of(theme, "the theme"), {})] if theme else []
