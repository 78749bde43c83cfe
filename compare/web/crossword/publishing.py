"""A crossword to a file, and back from one. Both speak of a puzzle in the same fields."""

import base64
from typing import Annotated

from msgspec import UNSET, Meta, Struct

from compare.make import api as make
from compare.make.manuscript import start_of
from compare.make.words.language import language_of
from compare.web.crossword.word_lists import (
    Encoding,
    FileName,
    StyleName,
    WithWords,
    read_grid,
    style_kept,
    words_of,
)
from compare.web.fields import Content, FieldError, Request, Text, blame, blaming, one_of, text
from compare.web.tasks import Json, Work, note, ready
from compare.web.wording import for_the_page
from puzzles.crossword.instance import LARGEST_SIDE, Crossword, find_slots
from puzzles.crossword.styles import CLASSIC
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError
from puzzles.solving import Cell
from puzzles.source import DEFAULT_ENCODING, Source

_MOST_CELLS = LARGEST_SIDE**2
_PRINTED = (".pdf", ".svg", ".html", ".txt")

Heading = Annotated[str, text(make.LONGEST_TITLE)]
Cells = Annotated[
    frozenset[Cell], Meta(max_length=_MOST_CELLS, description="a list of [row, column]")
]


class Clue(Struct, forbid_unknown_fields=True):
    cell: Cell
    across: bool
    text: Text
    lengths: Text | None = None


class Download(WithWords):
    grid: Text
    format: Annotated[str, one_of(make.FORMATS)]
    style: StyleName = CLASSIC.name
    title: Heading = ""
    author: Heading = ""
    copyright: Text = ""
    intro: Text = ""
    about: Text = ""
    circles: Cells = frozenset()
    given: Cells = frozenset()
    clues: Annotated[
        tuple[Clue, ...],
        Meta(max_length=_MOST_CELLS, description="a list of {cell, across, text, lengths}"),
    ] = ()
    variant: Annotated[str, one_of(make.VARIANTS)] = make.VARIANTS[0]
    numbering: Annotated[str, one_of(make.NUMBERINGS)] = make.NUMBERINGS[0]
    paper: Annotated[str, one_of(make.PAPERS)] = make.PAPERS[0]


class Open(Request):
    puzzle: Content
    filename: FileName = "puzzle.ipuz"
    encoding: Encoding = DEFAULT_ENCODING


_TEXTS = ("title", "author", "copyright", "intro", "about", "variant")


def _manuscript(request: Download, crossword: Crossword) -> make.Manuscript:
    """A circle or a printed letter goes with its cell, if that has become a block."""
    cells = {cell for slot in crossword.slots for cell in slot.cells}
    written = {(row, column) for row, column in cells if crossword.rows[row][column].isalpha()}
    return make.Manuscript(
        crossword.rows,
        style_kept(request.style, crossword),
        {(clue.cell, clue.across): clue.text for clue in request.clues},
        {(clue.cell, clue.across): clue.lengths for clue in request.clues if clue.lengths},
        circles=request.circles & cells,
        given=request.given & written,
        **{name: getattr(request, name) for name in _TEXTS},
    )


def download(request: Download) -> Work:
    """With no list named, the puzzle may be in any language."""
    named = request.words is not UNSET or request.upload is not UNSET
    lists, language = [words_of(request).file] if named else [], request.language or None
    crossword = read_grid(request.grid, lists[0].words if lists else WordList({}), language)
    manuscript = _manuscript(request, crossword)
    puzzle: make.MadeCrossword | make.Manuscript = manuscript
    unclued = []
    if manuscript.finished or request.format != "ipuz":
        try:
            with blaming("grid"):
                puzzle = make.finish_crossword(manuscript, words=lists, language=language)
        except make.NoFill as failure:
            raise FieldError("grid", failure.message) from None
        unclued = [entry.word for entry in puzzle.unclued]
        for remark in puzzle.notes:
            note(remark)
    with blaming("format"):
        content = make.render_crossword(
            puzzle, request.format, numbering=request.numbering, paper=request.paper
        )
    return ready(
        {
            "name": f"crossword.{request.format}",
            "content": base64.b64encode(content).decode(),
            "style": manuscript.style,
            "unclued": unclued,
        }
    )


def _clues(manuscript: make.Manuscript) -> list[Json]:
    clues, lengths = manuscript.clues, manuscript.lengths
    starts = map(start_of, find_slots(manuscript.rows))
    return [
        {"cell": it[0], "across": it[1], "text": clues.get(it, ""), "lengths": lengths.get(it)}
        for it in starts
        if clues.get(it) or it in lengths or (it in clues and manuscript.finished)
    ]


def reopen(request: Open) -> Work:
    source = Source.from_bytes(request.puzzle, request.filename, request.encoding)
    try:
        manuscript = make.open_crossword(source)
    except InputError as error:
        if source.suffix not in _PRINTED:
            raise blame(error, "puzzle") from None
        advice = "of the files that Download writes, only ipuz and .puz open again"
        raise blame(InputError(error.cause, error.place, advice), "puzzle") from None
    answers = WordList.of(slot.pattern for slot in find_slots(manuscript.rows) if slot.given)
    return ready(
        {
            "grid": "\n".join(manuscript.rows),
            "style": manuscript.style or CLASSIC.name,
            "circles": sorted(manuscript.circles),
            "given": sorted(manuscript.given),
            "clues": _clues(manuscript),
            **{name: getattr(manuscript, name) for name in _TEXTS},
            "language": language_of(answers) if answers else None,
            "lost": list(map(for_the_page, manuscript.lost)),
        }
    )


ACTIONS = (download, reopen)
