"""The options by which `make` and `words` get their words."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from compare.make.words.pool import typed_word
from puzzles.crossword.lists import load_word_file
from puzzles.crossword.wordfile import WordFile
from puzzles.errors import option


def add_word_options(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("words and clues")
    for name, metavar, about in (
        ("--words", "LIST", "el (the default), el-large, en or a file; later ones override"),
        ("--clues", "FILE", "words and their clues, as CSV, TSV or xlsx; later ones override"),
        ("--exclude", "WORDS", "never these: words with commas between, or a file"),
    ):
        group.add_argument(name, action="append", default=[], metavar=metavar, help=about)
    group.add_argument("--min-score", type=int, metavar="N", help="no word that scores less")
    group.add_argument("--allow-offensive", action="store_true", help="keep slurs and obscenities")
    return group


def read_listings(names: Sequence[str], encoding: str | None) -> list[WordFile]:
    return [load_word_file(name, encoding) for name in names]


def names_file(value: str) -> bool:
    return bool(re.search(r"/|\.\w+$", value)) or (len(value) < 100 and Path(value).is_file())


def typed_words(
    values: Sequence[str], name: str, encoding: str | None
) -> tuple[list[str], list[WordFile]]:
    """The words that these values list or name, and the files among them."""
    files = [load_word_file(Path(value), encoding) for value in values if names_file(value)]
    texts = (text for value in values if not names_file(value) for text in value.split(","))
    words = [typed_word(text, option(name)) for text in texts if text.strip()]
    return [*words, *(word for file in files for word in file.words.scores)], files
