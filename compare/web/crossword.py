"""The crossword tab's actions."""

import base64
from contextlib import suppress
from typing import Annotated, Any

from msgspec import UNSET, UnsetType

from compare.make import api as make
from compare.make.api import LONGEST_TITLE, NUMBERINGS, PAPERS, SMALLEST_SIDE, VARIANTS, check_shape
from compare.web import actions
from compare.web.fields import (
    LARGEST_UPLOAD,
    FieldError,
    Seed,
    Text,
    Timeout,
    blaming,
    one_of,
    text,
    whole,
)
from compare.web.tasks import Json, Task, Work, ready
from compare.web.word_lists import ENCODINGS, WithWords, Words, words_of
from compare.web.wording import followable, for_the_page
from puzzles.crossword.instance import LARGEST_SIDE, Crossword
from puzzles.crossword.reader import read_crosswords
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.shipped import EDITIONS
from puzzles.crossword.styles import CLASSIC, FREEFORM, broken_rule

MOST_BLOCKS = 60
"""Per cent."""
_QUICK_EFFORT = 1


Side = Annotated[int, whole(SMALLEST_SIDE, LARGEST_SIDE)]
StyleName = Annotated[str, one_of(make.STYLES)]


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


class Download(WithWords):
    grid: Text
    format: Annotated[str, one_of(make.FORMATS)]
    style: StyleName = CLASSIC.name
    title: Annotated[str, text(LONGEST_TITLE)] = ""
    variant: Annotated[str, one_of(VARIANTS)] = VARIANTS[0]
    numbering: Annotated[str, one_of(NUMBERINGS)] = NUMBERINGS[0]
    paper: Annotated[str, one_of(PAPERS)] = PAPERS[0]


def choices() -> Json:
    return {
        "largest": LARGEST_SIDE,
        "largest_upload": LARGEST_UPLOAD,
        "styles": [{"name": style.name, "size": style.size} for style in make.STYLES.values()],
        "words": list(EDITIONS),
        "encoding": ENCODINGS,
        "format": list(make.FORMATS),
        "variant": VARIANTS,
        "numbering": NUMBERINGS,
        "paper": PAPERS,
    }


def _crossword(grid: str, words: Words) -> Crossword:
    crossword = actions.read_one(
        lambda source: read_crosswords(source, words.listed), "grid", grid, "row"
    )
    if not crossword.slots:
        raise FieldError("grid", "this grid has no room for a word of two letters")
    return crossword


def _style_kept(name: str, crossword: Crossword) -> str | None:
    """The user may have moved blocks since the grid was designed, and is free to."""
    return None if broken_rule(make.STYLES[name], crossword.rows) else name


def _as_instance(request: Search) -> tuple[str, dict[str, Any]]:
    """The text and options under which the API reads this grid with its words."""
    words = words_of(request)
    crossword = _crossword(request.grid, words)
    if isinstance(words.listing, str):
        return PUZZLE.text(crossword), {"words": words.listing}
    return PUZZLE.write(crossword, {}), {}


def _tell_notes(task: Task, made: make.MadeCrossword) -> None:
    for note in made.notes:
        task.note(note)
    if made.unplaced:
        task.note(f"no room for {len(made.unplaced):,}: {', '.join(made.unplaced[:50])}")


def design(request: Design) -> Work:
    style = make.STYLES[request.style]
    rows = request.rows or style.size[0]
    columns = request.columns or style.size[1]
    blocks = None if request.blocks is UNSET else f"{request.blocks}%"
    words = words_of(request).listing
    shared: Json = {"style": style.name, "words": words, "seed": request.seed}
    with blaming("rows"):
        check_shape(style, rows, columns)
    if style is FREEFORM and isinstance(words, str):
        raise FieldError("words", "a freeform crossword lays out your own words: upload a list")

    def dense(task: Task) -> Json:
        grid = make.design_grid(f"{rows}x{columns}", blocks=blocks, cancel=task.cancel, **shared)
        return {"grid": "\n".join(grid)}

    def freeform(task: Task) -> Json:
        try:
            made = make.make_crossword(f"{rows}x{columns}", cancel=task.cancel, **shared)
        except make.NoFill as failure:
            raise FieldError("upload", str(failure)) from None
        _tell_notes(task, made)
        return {"grid": "\n".join(made.rows)}

    return freeform if style is FREEFORM else dense


def fill(request: Fill) -> Work:
    words = words_of(request)
    crossword = _crossword(request.grid, words)
    style, seed, timeout = _style_kept(request.style, crossword), request.seed, request.timeout

    def work(task: Task) -> Json:
        try:
            made = make.make_crossword(
                grid=PUZZLE.text(crossword),
                style=style,
                words=words.listing,
                seed=seed,
                polish=_QUICK_EFFORT,
                timeout=timeout,
                cancel=task.cancel,
                progress=task.report,
            )
        except make.NoFill as failure:
            return _no_fill(failure)
        _tell_notes(task, made)
        clued = len(made.entries) - len(made.unclued)
        message = f"filled with {len(made.entries):,} words; clues for {clued:,}"
        rows = "\n".join(made.rows)
        return {"outcome": "solved", "fill": rows, "message": message, "marks": [], "advice": []}

    return work


def _no_fill(failure: make.NoFill) -> Json:
    return {
        "outcome": "unsolvable" if failure.proved else "undecided",
        "fill": None,
        "message": for_the_page(failure.message)
        if failure.proved
        else "no fill turned up, but there may be one",
        "marks": failure.cells,
        "advice": followable(failure.advice)
        if failure.proved
        else ["Another fill, more blocks, or a longer word list"],
    }


def download(request: Download) -> Work:
    words = words_of(request)
    crossword = _crossword(request.grid, words)
    extension = request.format
    look = {name: getattr(request, name) for name in ("title", "variant", "numbering", "paper")}
    style = _style_kept(request.style, crossword)
    try:
        with blaming("grid"):
            made = make.finish_crossword(PUZZLE.text(crossword), style=style, words=words.listing)
    except make.NoFill as failure:
        raise FieldError("grid", str(failure)) from None
    with blaming("format"):
        content = base64.b64encode(make.render_crossword(made, extension, **look)).decode()
    name, unclued = f"crossword.{extension}", [entry.word for entry in made.unclued]
    return ready({"name": name, "content": content, "style": style, "unclued": unclued})


def compare(request: Search) -> Work:
    text, options = _as_instance(request)
    return actions.comparison("crossword", text, request.timeout, **options)


def watch(request: Search) -> Work:
    text, options = _as_instance(request)
    return actions.replay("crossword", text, request.timeout, **options)


def warm(task: Task) -> None:
    with suppress(make.NoFill):
        make.make_crossword(grid="...\n...\n...", effort=_QUICK_EFFORT, cancel=task.cancel)


ACTIONS = (design, fill, download, compare, watch)
