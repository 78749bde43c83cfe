"""Making crosswords from Python. The command line and the web page both go through here.

    >>> puzzle = make_crossword("9x9", style="british", clued_only=True, effort=1)
    >>> render_crossword(puzzle, "pdf", title="Σταυρόλεξο")[:4]
    b'%PDF'

Bad input raises `InputError`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from threading import Event

from compare.make.deadline import Deadline, Progress
from compare.make.editing import clues_for, open_crossword, slot_candidates
from compare.make.finish import finish_as_given
from compare.make.freeform import make_freeform
from compare.make.inputs import (
    Grid,
    Listings,
    default_lists,
    overridden,
    read_grid,
    read_listings,
    typed_words,
)
from compare.make.manuscript import VARIANTS, Manuscript
from compare.make.order import Order
from compare.make.puzzle import Entry, MadeCrossword, NoFill
from compare.make.render.formats import FORMATS, LONGEST_TITLE, render_crossword
from compare.make.render.presentation import NUMBERINGS, PAPERS
from compare.make.words.candidates import Candidate
from compare.make.words.limits import Limits
from compare.make.words.pool import gather, some
from puzzles.crossword.generator import parse_share
from puzzles.crossword.instance import check_size
from puzzles.crossword.letters import language_code
from puzzles.crossword.styles import CLASSIC, FREEFORM, SCANDINAVIAN, STYLES, Style, style_named
from puzzles.errors import InputError, option
from puzzles.record import parse_size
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
    "Candidate",
    "Entry",
    "MadeCrossword",
    "Manuscript",
    "NoFill",
    "check_shape",
    "clues_for",
    "design_grid",
    "finish_crossword",
    "make_crossword",
    "open_crossword",
    "render_crossword",
    "slot_candidates",
]

DEFAULT_EFFORT = 10
DEFAULT_TIMEOUT = 60.0


def design_grid(
    size: str | None = None,
    *,
    style: str = CLASSIC.name,
    blocks: str | None = None,
    words: Listings = (),
    language: str | None = None,
    seed: int = 0,
    cancel: Event | None = None,
) -> tuple[str, ...]:
    """Rows of `#` and `.` that are likely to fill from these words. No fill is tried."""
    from compare.make import dense

    chosen, language = style_named(style), language_code(language)
    if chosen is FREEFORM:
        raise InputError("a freeform crossword has no grid until its words are laid out")
    shape = _shape(size, chosen)
    deadline = Deadline(inf, cancel, None)
    lists = read_listings(words, language) or default_lists(language)
    pool = gather(lists, (), Limits(short_clues=chosen is SCANDINAVIAN), language)
    order = Order(replace(pool, pulse=deadline.pulse), (), seed, 1, 1, deadline)
    return dense.design(order, chosen, shape, _share(blocks))


def make_crossword(
    size: str | None = None,
    *,
    grid: Grid | None = None,
    keep: bool = False,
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
    language: str | None = None,
    seed: int = 0,
    effort: int = DEFAULT_EFFORT,
    polish: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> MadeCrossword:
    """Design and fill a grid of a `size` such as `12x12`, or fill `grid`, whose blocks stay put.

    `grid` is the text of a grid, a file of it or a `Manuscript`. It must keep a named `style`.
    A draft keeps its letters, and a finished ipuz or .puz file does so only with `keep`.
    `words` and `clues` are each a shipped list's name, a path, an upload, or several in layers.
    Effort is counted in work, so equal arguments give equal puzzles.
    `polish` is the effort for improving the first fill, if not `effort`; 1 suits a page.
    It raises `NoFill` without a fill, and `Cancelled` soon after `cancel` is set.
    """
    chosen, language = style_named(style or CLASSIC.name), language_code(language)
    deadline = Deadline(timeout, cancel, progress)
    included = typed_words(include, "include", language)
    theme = tuple(included.words.scores)
    banned = frozenset(typed_words(exclude, "exclude", language).words.scores)
    _check_options(theme, banned, effort, blocks, new_grid=grid is None and chosen is not FREEFORM)
    draft, lists = None, read_listings(words, language)
    clue_files = [*read_listings(clues, language), included]
    if grid is not None:
        draft, lists = read_grid(grid, lists, language, keep=keep, size=size, style=style)
        if keep and not draft.finished:
            raise InputError(draft.why_unfinished)
        draft, style = overridden(draft, clue_files), draft.style
    elif keep:
        raise InputError(option("keep") + " needs the file of a finished puzzle")
    elif chosen is FREEFORM and theme:
        lists = lists or [included]
    short_clues = style == SCANDINAVIAN.name
    limits = Limits(banned, min_score, allow_offensive, clued_only, prefer_clued, short_clues)
    pool = gather(lists or default_lists(language), clue_files, limits, language)
    pool.check_alphabet(theme, option("include"))
    pool = replace(pool, pulse=deadline.pulse)
    order = Order(pool, theme, seed, effort, max(1, polish or effort), deadline)
    try:
        return _complete(order, draft) if draft else _make_new(order, chosen, size, blocks)
    except OutOfTime:
        message = f"time ran out after {timeout:g} s; there may still be a fill"
        raise NoFill(message, proved=False, advice=["a longer " + option("timeout")]) from None


def finish_crossword(
    grid: Grid,
    *,
    style: str | None = None,
    words: Listings = (),
    clues: Listings = (),
    language: str | None = None,
) -> MadeCrossword:
    """The puzzle of a grid that is already filled, or of a finished file, as it is.

    Its words need not be in the lists. Its own clues stand, unless `clues` has others.
    """
    return make_crossword(
        grid=grid, keep=True, style=style, words=words, clues=clues, language=language
    )


def _check_options(
    theme: Sequence[str], banned: frozenset[str], effort: int, blocks: str | None, new_grid: bool
) -> None:
    if effort < 1:
        raise InputError(option("effort") + " is a whole number from 1 up")
    if blocks is not None and not new_grid:
        cause = " is for a new dense grid, not for your own or a freeform one"
        raise InputError(option("blocks") + cause)
    if both := [word for word in theme if word in banned]:
        options = option("include") + " and " + option("exclude")
        raise InputError("both " + options + f" name {some(both)}")


def _complete(order: Order, draft: Manuscript) -> MadeCrossword:
    if draft.finished and not order.theme:
        return finish_as_given(draft, order.pool)
    from compare.make import dense

    return dense.complete(order, draft)


def _make_new(order: Order, style: Style, size: str | None, blocks: str | None) -> MadeCrossword:
    if style is FREEFORM:
        return make_freeform(order, _shape(size, style))
    from compare.make import dense

    return dense.make_new(order, style, _shape(size, style, order.theme), _share(blocks))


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
