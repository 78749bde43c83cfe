"""The options by which `make` and `words` get their words."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from puzzles.crossword.letters import LANGUAGES
from puzzles.crossword.lists import load_word_file
from puzzles.crossword.wordfile import WordFile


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
    group.add_argument(
        "--language",
        metavar="CODE",
        help=f"whose capitals and accents your words take: {', '.join(LANGUAGES)}",
    )
    return group


def read_listings(names: Sequence[str | Path], args: argparse.Namespace) -> list[WordFile]:
    return [load_word_file(name, args.encoding, args.language) for name in names]


def names_file(value: str) -> bool:
    return bool(re.search(r"/|\.\w+$", value)) or (len(value) < 100 and Path(value).is_file())


def listed_words(
    values: Sequence[str], args: argparse.Namespace
) -> tuple[list[str], list[WordFile]]:
    """The words that these values list or name, and the files among them."""
    files = read_listings([Path(value) for value in values if names_file(value)], args)
    texts = (text for value in values if not names_file(value) for text in value.split(","))
    typed = [text.strip() for text in texts if text.strip()]
    return [*typed, *(word for file in files for word in file.words.scores)], files
