"""The word list that a crossword request names or uploads, and a grid read against it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from msgspec import UNSET, UnsetType

from compare.make.api import STYLES
from compare.web import actions, tasks
from compare.web.fields import Content, FieldError, Request, blaming, one_of, text
from puzzles.crossword.instance import Crossword
from puzzles.crossword.letters import LANGUAGES
from puzzles.crossword.lists import load_word_file
from puzzles.crossword.reader import read_crosswords
from puzzles.crossword.shipped import DEFAULT_LIST, EDITIONS
from puzzles.crossword.styles import broken_rule
from puzzles.crossword.wordfile import WordFile, read_word_file
from puzzles.crossword.wordlist import WordList
from puzzles.reading.skipped import by_reason
from puzzles.source import DEFAULT_ENCODING, Source

ENCODINGS = (DEFAULT_ENCODING, "utf-16", "cp1253", "iso-8859-7", "cp1251", "cp1252")

FileName = Annotated[str, text(255)]
Encoding = Annotated[str, one_of(ENCODINGS)]
StyleName = Annotated[str, one_of(STYLES)]


class WithWords(Request, kw_only=True):
    words: Annotated[str, one_of(EDITIONS)] | UnsetType = UNSET
    upload: Content | UnsetType = UNSET
    filename: FileName = "upload.txt"
    encoding: Encoding = DEFAULT_ENCODING
    language: Annotated[str, one_of(LANGUAGES)] | UnsetType = UNSET


@dataclass(frozen=True)
class Words:
    file: WordFile
    language: str | None
    shipped: str | None = None
    """The list's name, unless it was uploaded."""
    notes: tuple[str, ...] = ()
    """About its file, beyond the entries that `file` names."""


def words_of(request: WithWords) -> Words:
    language = request.language or None
    if request.upload is UNSET:
        name = request.words or DEFAULT_LIST
        return Words(load_word_file(name), language, name)
    if request.words is not UNSET:
        raise FieldError("words", "give words or an upload, not both")
    words = _uploaded(request.upload, request.filename, request.encoding, language)
    for verb, entries in (("skipped", words.file.left_out), ("check", words.file.doubts)):
        if entries:
            tasks.note(f"{request.filename}: {verb} {'; '.join(by_reason(entries))}", "upload")
    for note in words.notes:
        tasks.note(note, "upload")
    return words


@lru_cache(maxsize=1)
def _uploaded(content: bytes, name: str, encoding: str, language: str | None) -> Words:
    with blaming("upload"), tasks.overhearing() as warnings:
        file = read_word_file(Source.from_bytes(content, name, encoding), language)
    notes = (it.getMessage() for it in warnings if it.module != "wordfile")
    return Words(file, language, notes=tuple(notes))


def read_grid(grid: str, words: WordList, language: str | None) -> Crossword:
    crossword = actions.read_one(
        lambda source: read_crosswords(source, words, language), "grid", grid, "row"
    )
    if not crossword.slots:
        raise FieldError("grid", "this grid has no room for a word of two letters")
    return crossword


def style_kept(name: str, crossword: Crossword) -> str | None:
    """The user may have moved blocks since the grid was designed, and is free to."""
    return None if broken_rule(STYLES[name], crossword.rows) else name
