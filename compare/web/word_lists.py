"""The word list that a crossword request names or uploads."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from msgspec import UNSET, UnsetType

from compare.web.fields import Content, FieldError, Request, blaming, one_of, text
from puzzles.crossword.shipped import DEFAULT_LIST, EDITIONS, shipped_list
from puzzles.crossword.wordfile import read_word_file
from puzzles.crossword.wordlist import WordList
from puzzles.source import DEFAULT_ENCODING, Source

ENCODINGS = (DEFAULT_ENCODING, "utf-16", "cp1253", "iso-8859-7", "cp1251", "cp1252")

FileName = Annotated[str, text(255)]
Encoding = Annotated[str, one_of(ENCODINGS)]


class WithWords(Request, kw_only=True):
    words: Annotated[str, one_of(EDITIONS)] | UnsetType = UNSET
    upload: Content | UnsetType = UNSET
    filename: FileName = "upload.txt"
    encoding: Encoding = DEFAULT_ENCODING


@dataclass(frozen=True)
class Words:
    listing: str | Source
    """A shipped list's name, or an upload's content. Never a path."""
    listed: WordList


def words_of(request: WithWords) -> Words:
    if request.upload is UNSET:
        name = request.words or DEFAULT_LIST
        return Words(name, shipped_list(name))
    if request.words is not UNSET:
        raise FieldError("words", "give words or an upload, not both")
    return _uploaded(request.upload, request.filename, request.encoding)


@lru_cache(maxsize=1)
def _uploaded(content: bytes, name: str, encoding: str) -> Words:
    source = Source.from_bytes(content, name, encoding)
    with blaming("upload"):
        return Words(source, read_word_file(source).words)
