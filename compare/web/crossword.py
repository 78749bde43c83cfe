"""The crossword tab's actions."""

import base64
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from compare.make import api as make
from compare.make.api import LONGEST_TITLE, NUMBERINGS, PAPERS, SMALLEST_SIDE, VARIANTS, check_shape
from compare.web import actions
from compare.web.form import LARGEST_UPLOAD, FieldError, Form, blaming, for_the_page
from compare.web.jobs import Job, Json, Work, ready
from puzzles.crossword.instance import LARGEST_SIDE, Crossword
from puzzles.crossword.reader import read_crosswords
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.shipped import DEFAULT_LIST, EDITIONS, shipped_list
from puzzles.crossword.styles import CLASSIC, FREEFORM, broken_rule
from puzzles.crossword.wordfile import read_word_file
from puzzles.crossword.wordlist import WordList
from puzzles.errors import as_flag, worded
from puzzles.source import DEFAULT_ENCODING, Source

ENCODINGS = (DEFAULT_ENCODING, "utf-16", "cp1253", "iso-8859-7", "cp1251", "cp1252")
MOST_BLOCKS = 60
"""Per cent."""
_QUICK_EFFORT = 1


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


@dataclass(frozen=True)
class _Words:
    listing: str | Source
    """A shipped list's name, or an upload's content. Never a path."""
    listed: WordList


@lru_cache(maxsize=1)
def _uploaded(content: bytes, name: str, encoding: str) -> _Words:
    source = Source.from_bytes(content, name, encoding)
    with blaming("upload"):
        return _Words(source, read_word_file(source).words)


def _words(form: Form) -> _Words:
    if not form.has("upload"):
        name = form.choice("words", EDITIONS, DEFAULT_LIST)
        return _Words(name, shipped_list(name))
    label = form.text("filename", "upload.txt", longest=255)
    encoding = form.choice("encoding", ENCODINGS, DEFAULT_ENCODING)
    return _uploaded(form.content("upload"), label, encoding)


def _crossword(form: Form, words: _Words) -> Crossword:
    crossword = actions.read_one(
        lambda source: read_crosswords(source, words.listed), "grid", form.text("grid"), "row"
    )
    if not crossword.slots:
        raise FieldError("grid", "this grid has no room for a word of two letters")
    return crossword


def _style_kept(form: Form, crossword: Crossword) -> str | None:
    """The user may have moved blocks since the grid was designed, and is free to."""
    name = form.choice("style", make.STYLES, CLASSIC.name)
    return None if broken_rule(make.STYLES[name], crossword.rows) else name


def _as_instance(form: Form) -> tuple[str, dict[str, Any]]:
    """The text and options under which the API reads this grid with its words."""
    words = _words(form)
    crossword = _crossword(form, words)
    if isinstance(words.listing, str):
        return PUZZLE.text(crossword), {"words": words.listing}
    return PUZZLE.write(crossword, {}), {}


def _tell_notes(job: Job, made: make.MadeCrossword) -> None:
    for note in made.notes:
        job.note(worded(note, as_flag))
    if made.unplaced:
        job.note(f"no room for {len(made.unplaced):,}: {', '.join(made.unplaced[:50])}")


def design(form: Form) -> Work:
    style = make.STYLES[form.choice("style", make.STYLES, CLASSIC.name)]
    rows = form.number("rows", SMALLEST_SIDE, LARGEST_SIDE, style.size[0])
    columns = form.number("columns", SMALLEST_SIDE, LARGEST_SIDE, style.size[1])
    blocks = f"{form.number('blocks', 0, MOST_BLOCKS)}%" if form.has("blocks") else None
    words = _words(form).listing
    shared: Json = {"style": style.name, "words": words, "seed": actions.seed(form)}
    with blaming("rows"):
        check_shape(style, rows, columns)
    if style is FREEFORM and isinstance(words, str):
        raise FieldError("words", "a freeform crossword lays out your own words: upload a list")

    def dense(job: Job) -> Json:
        grid = make.design_grid(f"{rows}x{columns}", blocks=blocks, cancel=job.cancel, **shared)
        return {"grid": "\n".join(grid)}

    def freeform(job: Job) -> Json:
        try:
            made = make.make_crossword(f"{rows}x{columns}", cancel=job.cancel, **shared)
        except make.NoFill as failure:
            raise FieldError("upload", str(failure)) from None
        _tell_notes(job, made)
        return {"grid": "\n".join(made.rows)}

    return freeform if style is FREEFORM else dense


def fill(form: Form) -> Work:
    words = _words(form)
    crossword = _crossword(form, words)
    style, seed, timeout = _style_kept(form, crossword), actions.seed(form), actions.timeout(form)

    def work(job: Job) -> Json:
        try:
            made = make.make_crossword(
                grid=PUZZLE.text(crossword),
                style=style,
                words=words.listing,
                seed=seed,
                polish=_QUICK_EFFORT,
                timeout=timeout,
                cancel=job.cancel,
                progress=job.report,
            )
        except make.NoFill as failure:
            return _no_fill(failure)
        _tell_notes(job, made)
        clued = len(made.entries) - len(made.unclued)
        message = f"filled with {len(made.entries):,} words; clues for {clued:,}"
        rows = "\n".join(made.rows)
        return {"outcome": "solved", "fill": rows, "message": message, "marks": [], "advice": []}

    return work


def _no_fill(failure: make.NoFill) -> Json:
    return {
        "outcome": "unsolvable" if failure.proved else "undecided",
        "fill": None,
        "message": worded(failure.message, as_flag)
        if failure.proved
        else "no fill turned up, but there may be one",
        "marks": failure.cells,
        "advice": [for_the_page(worded(each, as_flag)) for each in failure.advice]
        if failure.proved
        else ["Another fill, more blocks, or a longer word list"],
    }


def download(form: Form) -> Work:
    words = _words(form)
    crossword = _crossword(form, words)
    extension = form.choice("format", make.FORMATS)
    look = {
        "title": form.text("title", "", LONGEST_TITLE),
        "variant": form.choice("variant", VARIANTS, VARIANTS[0]),
        "numbering": form.choice("numbering", NUMBERINGS, NUMBERINGS[0]),
        "paper": form.choice("paper", PAPERS, PAPERS[0]),
    }
    style = _style_kept(form, crossword)
    try:
        with blaming("grid"):
            made = make.finish_crossword(PUZZLE.text(crossword), style=style, words=words.listing)
    except make.NoFill as failure:
        raise FieldError("grid", str(failure)) from None
    with blaming("format"):
        content = base64.b64encode(make.render_crossword(made, extension, **look)).decode()
    name, unclued = f"crossword.{extension}", [entry.word for entry in made.unclued]
    return ready({"name": name, "content": content, "style": style, "unclued": unclued})


def compare(form: Form) -> Work:
    text, options = _as_instance(form)
    return actions.comparison(form, "crossword", text, **options)


def watch(form: Form) -> Work:
    text, options = _as_instance(form)
    return actions.replay(form, "crossword", text, **options)


def warm(job: Job) -> None:
    with suppress(make.NoFill):
        make.make_crossword(grid="...\n...\n...", effort=_QUICK_EFFORT, cancel=job.cancel)


ACTIONS = (design, fill, download, compare, watch)
