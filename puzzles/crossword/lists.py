"""Word lists by name or path, and from a results file."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from puzzles.crossword.letters import LANGUAGES, fold, language_code
from puzzles.crossword.shipped import DEFAULT_LIST, EDITIONS, shipped_list
from puzzles.crossword.wordfile import (
    MOST_ENTRIES,
    TOO_MANY,
    WordFile,
    first_entry_line,
    read_word_file,
)
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, excerpt, option
from puzzles.source import Source


def load_words(
    name_or_path: str | Path, encoding: str | None = None, language: str | None = None
) -> WordList:
    return load_word_file(name_or_path, encoding, language).words


def default_list(language: str | None) -> WordList:
    """The list for a user who has named none."""
    if language is not None and language not in EDITIONS:
        cause = f"no {LANGUAGES[language].name} word list is shipped"
        raise InputError(cause, advice="give your own with " + option("words"))
    return shipped_list(language or DEFAULT_LIST)


def load_word_file(
    name_or_path: str | Path, encoding: str | None = None, language: str | None = None
) -> WordFile:
    """A shipped list, or a file. A file that has a shipped list's name is reached as `./en`."""
    language = language_code(language)
    if isinstance(name_or_path, str) and name_or_path in EDITIONS:
        return WordFile(shipped_list(name_or_path), {})
    if name_or_path != "-" and not Path(name_or_path).exists():
        cause = f"no such file, and not a shipped word list ({', '.join(EDITIONS)})"
        raise InputError(cause, str(name_or_path))
    source = Source.from_path(name_or_path, encoding)
    if source.suffix != ".xlsx" and Path(name_or_path).is_file():
        # Counting lines is far quicker than finding out entry by entry that there are too many.
        with source.open() as stream:
            lines = islice(stream, first_entry_line(source) - 1, None)
            entries = (line for line in lines if line.strip(b"\0\r\n\t ")[:1] not in b"#")
            if any(islice(entries, MOST_ENTRIES, None)):
                raise InputError(TOO_MANY, source.name)
    return read_word_file(source, language)


def same_words(first: WordList, second: WordList) -> bool:
    """Whether the lists differ in nothing but their scores."""
    return len(first) == len(second) and all(
        first.of_length(length) == second.of_length(length) for length in first.lengths
    )


def recognise(words: WordList) -> WordList:
    """The shipped list, with its scores, if these are its words. Otherwise the list itself."""
    for name, edition in EDITIONS.items():
        if len(words) == edition.size and same_words(words, shipped_list(name)):
            return shipped_list(name)
    return words


def restore_words(stored: Mapping[str, Any]) -> WordList:
    """The inverse of `WordList.stored`."""
    name = str(stored.get("name", "words"))
    if "words" not in stored:
        if name not in EDITIONS or stored.get("sha256") != EDITIONS[name].key:
            raise InputError(f"no shipped word list has the name {excerpt(name)} and this hash")
        return shipped_list(name)
    scores = stored["words"]
    if not isinstance(scores, dict) or not all(
        isinstance(word, str) and word.isalpha() and fold(word) == word and type(score) is int
        for word, score in scores.items()
    ):
        raise InputError(f"the word list {excerpt(name)} must map words in capitals to scores")
    return WordList(scores, name)
