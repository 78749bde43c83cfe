"""A game's vocabulary: every spelling with its senses, and each verb's table of roles."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple, get_args

from puzzles.command.senses import LINKS, Part, Sense

ROLES = ("main", "second", "tool")
DEFAULT_NAME = "default"


class Frame(NamedTuple):
    preposition: str
    """Empty for none."""
    case: str


Table = Mapping[str, tuple[Frame, ...]]
"""The frames of each role that a verb has."""


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    name: str
    toml: str
    senses: Mapping[str, tuple[Sense, ...]]
    tables: Mapping[str, Table]
    go: str | None
    """The verb that a bare destination implies."""
    skip_unknown: bool = False
    directions: frozenset[str] = frozenset()
    """The directives that may also follow that verb."""

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(self.toml.encode()).hexdigest()

    @property
    def key(self) -> str:
        return self._digest + ("-skip" if self.skip_unknown else "")

    def stored(self) -> dict[str, Any]:
        contents = {"sha256": self._digest} if self.name == DEFAULT_NAME else {"toml": self.toml}
        return {"name": self.name, **contents, "skip_unknown": self.skip_unknown}

    @cached_property
    def longest_phrase(self) -> int:
        """The most words in one spelling, such as «с помощью»."""
        return max(spelling.count(" ") for spelling in self.senses) + 1

    @cached_property
    def forms(self) -> Mapping[Part, Mapping[str, list[tuple[str, Sense]]]]:
        """The other way round: by part of speech and base, every spelling with its sense."""
        forms: dict[Part, dict[str, list[tuple[str, Sense]]]] = {it: {} for it in get_args(Part)}
        for spelling, senses in self.senses.items():
            for sense in senses:
                forms[sense.part].setdefault(sense.base, []).append((spelling, sense))
        return forms

    @cached_property
    def _with_pair(self) -> Mapping[str, list[str]]:
        index = defaultdict(list)
        for spelling in (*self.senses, *filter(str.isalpha, LINKS)):
            for pair in _pairs(spelling):
                index[pair].append(spelling)
        return index

    def nearest(self, spelling: str) -> str | None:
        """The most similar known spelling, among those that share the most pairs of letters."""
        spelling = spelling[:40]
        shared: Counter[str] = Counter()
        for pair in _pairs(spelling):
            shared.update(self._with_pair.get(pair, ()))
        likely = [word for word, _ in shared.most_common(60)]
        likely.sort(key=lambda word: abs(len(word) - len(spelling)) - shared[word])
        return next(iter(get_close_matches(spelling, likely[:15], n=1, cutoff=0)), None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


def _pairs(spelling: str) -> list[str]:
    padded = f" {spelling} "
    return list(dict.fromkeys(padded[at : at + 2] for at in range(len(padded) - 1)))
