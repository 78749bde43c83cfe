"""The shipped clues, and telling whether a clue gives its answer away."""

import gzip
import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from puzzles.crossword.letters import fold
from puzzles.files import shipped

SHORT = 36
"""The most characters that are easy to read in a cell of a Scandinavian grid."""
BRIEF = 45
"""The most characters of a clue that reads like a newspaper's."""
TELLING = 4
"""An answer this long gives itself away even as the start of a longer word."""
CREDITS = {
    "el": "Ορισμοί από γλωσσικό μοντέλο και από το Ελληνικό WordNet (Apache-2.0)",
    "en": "Clues from WordNet 3.0, © 2006 Princeton University",
}

WORD = re.compile(r"[^\W\d_]+")


def _table(text: str) -> dict[str, list[str]]:
    rows = (line.split("\t") for line in text.splitlines())
    return {row[0]: row[1:] for row in rows}


@cache
def _written(language: str | None) -> dict[str, list[str]]:
    """For each word that has a model-written clue, its lemma and that clue."""
    file = shipped("clues", f"{language}-written.tsv")
    return _table(file.read_text("utf-8")) if file.is_file() else {}


@cache
def _wordnet(language: str | None) -> dict[str, list[str]]:
    """For each word, its definition and, if that is long, perhaps a short one."""
    if language is None:
        return {}
    return _table(gzip.decompress(shipped("clues", f"{language}.tsv.gz").read_bytes()).decode())


@cache
def written_lemmas(language: str | None) -> dict[str, str]:
    return {word: lemma for word, (lemma, _) in _written(language).items()}


def shipped_choices(word: str, language: str | None, short: bool = False) -> list[str]:
    """All of a word's clues, the best first."""
    definitions = _wordnet(language).get(word, [])
    return _written(language).get(word, [])[1:] + (definitions[::-1] if short else definitions)


@cache
def shipped_clues(language: str | None, short: bool = False) -> dict[str, str]:
    """The best clue of each word."""
    words = _wordnet(language) | _written(language)
    return {word: shipped_choices(word, language, short)[0] for word in words}


def gives_away(
    answer: str, clue: str, stem: Callable[[str], str], spelling: str | None = None
) -> bool:
    """Whether the clue has the answer, or another form of it."""
    words, root = WORD.findall(fold(clue, spelling)), stem(answer)
    return any(
        answer in accumulate(words[at : at + len(answer)])  # ICE CREAM is ICECREAM.
        or (len(root) >= 3 and stem(word) == root)
        or (len(answer) >= TELLING and word.startswith(answer))
        for at, word in enumerate(words)
    )
