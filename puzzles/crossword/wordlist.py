"""A scored list of distinct words in capitals."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

DEFAULT_SCORE = 50


class WordList:
    """Immutable, and equal to any list with the same contents, so it can key a cache."""

    def __init__(self, scores: Mapping[str, int], name: str = "words") -> None:
        self.scores = scores
        """Each word's score: the higher, the more welcome in a grid."""
        self.name = name

    @classmethod
    def of(cls, words: Iterable[str], name: str = "words") -> "WordList":
        """From words that are already in capitals."""
        return cls(dict.fromkeys(words, DEFAULT_SCORE), name)

    @cached_property
    def _by_length(self) -> dict[int, tuple[str, ...]]:
        groups: dict[int, list[str]] = {}
        for word in sorted(self.scores):
            groups.setdefault(len(word), []).append(word)
        return {length: tuple(groups[length]) for length in sorted(groups)}

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(self._by_length)

    def of_length(self, length: int) -> tuple[str, ...]:
        """In alphabetical order."""
        return self._by_length.get(length, ())

    @cached_property
    def alphabet(self) -> str:
        """Every letter that occurs, in order. There may be more than 64."""
        return "".join(sorted(set("".join(self.scores))))

    @cached_property
    def key(self) -> str:
        lines = "".join(f"{word};{self.scores[word]}\n" for word in sorted(self.scores))
        return hashlib.sha256(lines.encode()).hexdigest()

    def stored(self) -> dict[str, Any]:
        """As JSON, which `lists.restore_words` takes back."""
        return {"name": self.name, "words": dict(sorted(self.scores.items()))}

    def __contains__(self, word: str) -> bool:
        return word in self.scores

    def __len__(self) -> int:
        return len(self.scores)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordList) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)
