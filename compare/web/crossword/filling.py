"""Designing a grid and filling it, and setting the solvers on it."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import UNSET, UnsetType

from compare.make import api as make
from compare.web import actions
from compare.web.crossword.word_lists import StyleName, WithWords, read_grid, style_kept, words_of
from compare.web.fields import FieldError, Seed, Text, Timeout, blaming, whole
from compare.web.tasks import Json, Task, Work
from compare.web.wording import followable, for_the_page
from puzzles.crossword.instance import LARGEST_SIDE
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.styles import CLASSIC, FREEFORM
from puzzles.wording import plural

MOST_BLOCKS = 60
"""Per cent."""
_QUICK_EFFORT = 1
_IF_UNDECIDED = ("“Another fill”, more blocks, a longer word list, or more “Seconds to fill”",)

Side = Annotated[int, whole(make.SMALLEST_SIDE, LARGEST_SIDE)]


class Design(WithWords):
    style: StyleName = CLASSIC.name
    rows: Side | UnsetType = UNSET
    columns: Side | UnsetType = UNSET
    blocks: Annotated[int, whole(0, MOST_BLOCKS)] | UnsetType = UNSET
    seed: Seed = 0


class Search(WithWords):
    grid: Text
    timeout: Timeout = actions.DEFAULT_TIMEOUT


class Fill(Search):
    style: StyleName = CLASSIC.name
    seed: Seed = 0


def _told(task: Task, made: make.MadeCrossword) -> Json:
    """Pass on the puzzle's notes, and give its clues by word."""
    for note in made.notes:
        task.note(note)
    if made.unplaced:
        task.note(f"no room for {len(made.unplaced):,}: {', '.join(made.unplaced)}", "upload")
    return {it.word: {"text": it.clue or "", "lengths": it.parts} for it in made.entries}


def design(request: Design) -> Work:
    style, words = make.STYLES[request.style], words_of(request)
    rows, columns = request.rows or style.size[0], request.columns or style.size[1]
    size, blocks = f"{rows}x{columns}", None if request.blocks is UNSET else f"{request.blocks}%"
    shared: Json = {"style": style.name, "words": words.file, "language": words.language}
    with blaming("rows"):
        make.check_shape(style, rows, columns)
    if style is FREEFORM and words.shipped:
        raise FieldError("words", "a freeform crossword lays out your own words: upload a list")

    def dense(task: Task) -> Json:
        grid = make.design_grid(
            size, blocks=blocks, seed=request.seed, cancel=task.cancel, **shared
        )
        return {"grid": "\n".join(grid), "clues": {}, "unplaced": []}

    def freeform(task: Task) -> Json:
        try:
            made = make.make_crossword(size, seed=request.seed, cancel=task.cancel, **shared)
        except make.NoFill as failure:
            raise FieldError("upload", failure.message) from None
        return {"grid": "\n".join(made.rows), "clues": _told(task, made), "unplaced": made.unplaced}

    return freeform if style is FREEFORM else dense


def fill(request: Fill) -> Work:
    words = words_of(request)
    crossword = read_grid(request.grid, words.file.words, words.language)

    def work(task: Task) -> Json:
        try:
            made = make.make_crossword(
                grid=PUZZLE.text(crossword),
                style=style_kept(request.style, crossword),
                words=words.file,
                language=words.language,
                seed=request.seed,
                polish=_QUICK_EFFORT,
                timeout=request.timeout,
                cancel=task.cancel,
                progress=task.report,
            )
        except make.NoFill as failure:
            return _no_fill(failure)
        return {
            "outcome": "solved",
            "fill": "\n".join(made.rows),
            "clues": _told(task, made),
            "message": f"filled with {plural(len(made.entries), 'word')}",
            "marks": [],
            "advice": [],
        }

    return work


def _no_fill(failure: make.NoFill) -> Json:
    proved = failure.proved
    message = failure.message if proved else "no fill turned up, but there may be one"
    return {
        "outcome": "unsolvable" if proved else "undecided",
        "fill": None,
        "clues": {},
        "message": for_the_page(message),
        "marks": failure.cells,
        "advice": followable(failure.advice) if proved else _IF_UNDECIDED,
    }


def _as_instance(request: Search) -> tuple[str, dict[str, Any]]:
    """The text and options under which the API reads this grid with its words."""
    words = words_of(request)
    crossword = read_grid(request.grid, words.file.words, words.language)
    if words.shipped:
        return PUZZLE.text(crossword), {"words": words.shipped}
    return PUZZLE.write(crossword, {}), {}


def compare(request: Search) -> Work:
    text, options = _as_instance(request)
    return actions.comparison("crossword", text, request.timeout, **options)


def watch(request: Search) -> Work:
    text, options = _as_instance(request)
    return actions.replay("crossword", text, request.timeout, **options)


def warm(task: Task) -> None:
    with suppress(make.NoFill):
        make.make_crossword(grid="...\n...\n...", effort=_QUICK_EFFORT, cancel=task.cancel)


ACTIONS = (design, fill, compare, watch)
