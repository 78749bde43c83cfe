"""Which words of a fill should not stand in one puzzle.

The search itself keeps apart the words of one group. That cannot say that SUN rules out SUNSET and
SUNDAY while those two may meet, so such pairs are found here, in a fill, and the optimiser mends
them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple


class Traits(NamedTuple):
    """Two words clash if either bars something that the other has."""

    has: frozenset[Hashable] = frozenset()
    bars: frozenset[Hashable] = frozenset()


TraitsOf = Callable[[str], Traits]


class Clashes:
    """The words now in a grid, indexed by their traits."""

    def __init__(self, traits_of: TraitsOf, words: Iterable[str] = ()) -> None:
        self._traits_of = traits_of
        self._having: defaultdict[Hashable, set[str]] = defaultdict(set)
        self._barring: defaultdict[Hashable, set[str]] = defaultdict(set)
        self.add(words)

    def enemies(self, word: str) -> set[str]:
        """The other words of the grid that this one clashes with."""
        has, bars = self._traits_of(word)
        found = {other for trait in bars for other in self._having.get(trait, ())}
        found.update(other for trait in has for other in self._barring.get(trait, ()))
        return found - {word}

    def add(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """Returns the pairs that now clash, and did not before."""
        pairs = []
        for word in words:
            pairs += [(enemy, word) for enemy in sorted(self.enemies(word))]
            for holders in self._holders(word):
                holders.add(word)
        return pairs

    def if_added(self, words: Sequence[str]) -> list[tuple[str, str]]:
        pairs = self.add(words)
        self.remove(words)
        return pairs

    def remove(self, words: Iterable[str]) -> None:
        for word in words:
            for holders in self._holders(word):
                holders.discard(word)

    def _holders(self, word: str) -> list[set[str]]:
        has, bars = self._traits_of(word)
        return [self._having[trait] for trait in has] + [self._barring[trait] for trait in bars]
