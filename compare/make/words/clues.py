"""The shipped clues, and keeping an answer out of its clue."""

import gzip
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from puzzles.crossword.letters import fold
from puzzles.files import shipped

SHORT = 36
"""The most characters that are easy to read in a cell of a Scandinavian grid."""
BRIEF = 45
"""The most characters of a clue that reads like a newspaper's."""
GAP = "___"
TELLING = 4
"""An answer this long gives itself away even as the start of a longer word."""
CREDITS = {
    "el": "Ορισμοί από γλωσσικό μοντέλο και από το Ελληνικό WordNet (Apache-2.0)",
    "en": "Clues from WordNet 3.0, © 2006 Princeton University",
}

WORD = re.compile(r"[^\W\d_]+")


@cache
def _written(language: str | None) -> list[list[str]]:
    """Each line of the file has a word, its lemma and its clue."""
    file = shipped("clues", f"{language}-written.tsv")
    lines = file.read_text("utf-8").splitlines() if file.is_file() else []
    return [line.split("\t") for line in lines]


@cache
def written_lemmas(language: str | None) -> dict[str, str]:
    """Of the words that have a model-written clue."""
    return {word: lemma for word, lemma, _ in _written(language)}


@cache
def wordnet_clues(language: str | None, short: bool) -> dict[str, str]:
    """Each line of the file has a word, its clue and, if that is long, perhaps a short one."""
    if language is None:
        return {}
    text = gzip.decompress(shipped("clues", f"{language}.tsv.gz").read_bytes()).decode()
    rows = (line.split("\t") for line in text.splitlines())
    return {row[0]: row[-1 if short else 1] for row in rows}


@cache
def shipped_clues(language: str | None, short: bool = False) -> dict[str, str]:
    """The model-written clue of each word that has one, and otherwise WordNet's."""
    return wordnet_clues(language, short) | {word: clue for word, _, clue in _written(language)}


def hide_answer(answer: str, clue: str, stem: Callable[[str], str]) -> str:
    """The clue, with a gap wherever it has the answer or another form of it."""
    clue = unicodedata.normalize("NFC", clue)
    pieces, done = [], 0
    for start, end in _giveaways(answer, clue, stem):
        if start >= done:
            pieces += [clue[done:start], GAP]
            done = end
    return "".join([*pieces, clue[done:]])


def _giveaways(answer: str, clue: str, stem: Callable[[str], str]) -> Iterator[tuple[int, int]]:
    matches = list(WORD.finditer(clue))
    words = [fold(match[0]) for match in matches]
    root = stem(answer)
    for at, (match, word) in enumerate(zip(matches, words, strict=True)):
        joined, last = word, at
        while len(joined) < len(answer) and last + 1 < len(words):  # ICE CREAM is ICECREAM.
            last += 1
            joined += words[last]
        if joined == answer:
            yield match.start(), matches[last].end()
        elif len(root) >= 3 and stem(word) == root:
            yield match.span()
        elif len(answer) >= TELLING and word.startswith(answer):
            yield match.start(), min(match.start() + len(answer), match.end())
