"""From the arguments of the API to a grid and a pool of words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from compare.make.manuscript import Manuscript, read_manuscript, start_of
from compare.make.words.language import language_of
from compare.make.words.pool import merged
from puzzles.crossword.instance import EMPTY, find_slots
from puzzles.crossword.letters import language_code, require_layable, spelt
from puzzles.crossword.lists import default_list, load_word_file
from puzzles.crossword.shipped import DEFAULT_LIST
from puzzles.crossword.styles import broken_rule, style_named
from puzzles.crossword.wordfile import WordFile, read_word_file
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, excerpt, option
from puzzles.record import parse_size
from puzzles.source import Source

Listing = str | Path | Source | WordFile
"""A shipped list's name, a file, an upload, or one already read. Any other `str` is a path."""
Listings = Listing | Sequence[Listing]
Grid = str | Source | Manuscript
"""The text of a grid, a file of it, or one already read."""


def read_listings(listings: Listings, language: str | None) -> list[WordFile]:
    def read(listing: Listing) -> WordFile:
        if isinstance(listing, Source):
            return read_word_file(listing, language_code(language))
        return listing if isinstance(listing, WordFile) else load_word_file(listing, None, language)

    return list(map(read, [listings] if isinstance(listings, Listing) else listings))


def default_lists(language: str | None) -> list[WordFile]:
    return [WordFile(default_list(language), {})]


def lists_for(answers: Iterable[str], language: str | None) -> list[WordFile]:
    """The shipped list of their language if there is one, and otherwise these words alone."""
    words = WordList.of(answers)
    found = language or (language_of(words) if words else DEFAULT_LIST)
    return default_lists(found) if found in ("el", "en") else [WordFile(words, {})]


def typed_words(texts: Iterable[str], name: str, language: str | None) -> WordFile:
    """The words and phrases that the option of this name was given."""
    lengths: dict[str, str | None] = {}
    for text in texts:
        word, parts = spelt(text, language)
        if len(word) < 2 or not word.isalpha():
            raise InputError(f"{excerpt(text)} is not a word of two or more letters", option(name))
        lengths[word] = lengths.get(word) or parts
    phrases = {word: parts for word, parts in lengths.items() if parts}
    return WordFile(WordList.of(lengths, "the words given"), {}, phrases)


def read_grid(
    grid: Grid,
    lists: list[WordFile],
    language: str | None,
    *,
    keep: bool = False,
    size: str | None = None,
    style: str | None = None,
) -> tuple[Manuscript, list[WordFile]]:
    """With it come the lists: those named, or else its own, or else a shipped one."""
    listed = merged(tuple(file.words for file in lists)) if lists else None
    if isinstance(grid, Manuscript):
        # Its rows pass the same checks as any that are typed.
        source = Source.from_text("\n".join(grid.rows), "grid")
        checked = WordList({}) if grid.finished and not lists else listed
        typed, words = read_manuscript(source, checked, language, keep)
        manuscript = replace(grid, rows=typed.rows)
    else:
        source = Source.from_text(grid, "grid") if isinstance(grid, str) else grid
        manuscript, words = read_manuscript(source, listed, language, keep)
    manuscript = replace(manuscript, style=style or manuscript.style)
    _check(manuscript, size, source.name)
    answers = (slot.pattern for slot in find_slots(manuscript.rows) if slot.given)
    return manuscript, lists or ([WordFile(words, {})] if words else lists_for(answers, language))


def _check(manuscript: Manuscript, size: str | None, place: str) -> None:
    rows, style = manuscript.rows, manuscript.style
    if size is not None and parse_size(size) != (len(rows), len(rows[0])):
        raise InputError(f"this grid is {len(rows)}x{len(rows[0])}, not {size}", place)
    if not find_slots(rows):
        raise InputError("this grid has no room for a word of two letters", place)
    if style and (broken := broken_rule(style_named(style), rows)):
        raise InputError(f"this grid is not {style}, where {broken}", place)
    require_layable(set("".join(rows)) - {EMPTY}, place)


def overridden(manuscript: Manuscript, clue_files: Sequence[WordFile]) -> Manuscript:
    """Without the clues of the words for which a file of clues has another."""
    replaced = {
        start_of(slot)
        for slot in find_slots(manuscript.rows)
        if any(slot.pattern in file.clues for file in clue_files)
    }
    kept = {start: clue for start, clue in manuscript.clues.items() if start not in replaced}
    return replace(manuscript, clues=kept)
