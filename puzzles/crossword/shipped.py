"""The word lists that come with the product, and the form in which they are kept.

A list is gzipped JSON: its alphabet, and for each length a string of words in alphabetical order
and a string of their scores. Only the strings that are needed get split.
"""

import gzip
import json
from bisect import bisect_left
from functools import cache, cached_property
from typing import Any, NamedTuple

from puzzles.crossword.wordlist import WordList
from puzzles.files import shipped

DEFAULT_LIST = "el"
KNOWN_SCORE = 30
"""Every word that wordfreq knows scores at least this."""
UNKNOWN_SCORE = 10
"""The score of every other word."""


class Edition(NamedTuple):
    size: int
    key: str


EDITIONS: dict[str, Edition] = {
    "el": Edition(63_219, "33241b550de835a3e296fa3ab95f987b383cc6b3937486e104525c3296169e7b"),
    "el-large": Edition(
        812_103, "4f9d434f93f6a0b9b56b875c3d9dd1d91f3a091addfea519aef1b8775500a1e0"
    ),
    "en": Edition(114_716, "b64bed3fc1d5ceb926fbcc466ab37ce310040f8b07bafb783dac3704c0b985dd"),
}


class ShippedList(WordList):
    def __init__(self, name: str) -> None:
        self.name = name
        self.key = EDITIONS[name].key
        self._packed = json.loads(gzip.decompress(shipped("words", f"{name}.json.gz").read_bytes()))
        self.alphabet = self._packed["alphabet"]
        self._unpacked: dict[int, tuple[str, ...]] = {}

    @cached_property
    def scores(self) -> dict[str, int]:  # type: ignore[override]
        scores: dict[str, int] = {}
        for length in self.lengths:
            numbers = map(int, self._packed["scores"][str(length)].split())
            scores.update(zip(self.of_length(length), numbers, strict=True))
        return scores

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(map(int, self._packed["words"]))

    def of_length(self, length: int) -> tuple[str, ...]:
        if length not in self._unpacked:
            self._unpacked[length] = tuple(self._packed["words"].get(str(length), "").split())
        return self._unpacked[length]

    def stored(self) -> dict[str, Any]:
        return {"name": self.name, "sha256": self.key}

    def __contains__(self, word: str) -> bool:
        words = self.of_length(len(word))
        at = bisect_left(words, word)
        return words[at : at + 1] == (word,)

    def __len__(self) -> int:
        return EDITIONS[self.name].size

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the name, and loads its own copy."""
        return shipped_list, (self.name,)


@cache
def shipped_list(name: str) -> WordList:
    return ShippedList(name)


def pack(words: WordList) -> bytes:
    """The file that `ShippedList` reads."""
    groups = {length: words.of_length(length) for length in words.lengths}
    content = {
        "alphabet": words.alphabet,
        "words": {length: " ".join(group) for length, group in groups.items()},
        "scores": {
            length: " ".join(str(words.scores[word]) for word in group)
            for length, group in groups.items()
        },
    }
    return gzip.compress(json.dumps(content, ensure_ascii=False).encode(), 6, mtime=0)
