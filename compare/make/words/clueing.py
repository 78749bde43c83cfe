"""Choosing a clue for each answer, so that none appears twice or gives another answer away."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from compare.make.words.clues import gives_away, shipped_choices
from compare.make.words.language import stemmer
from compare.make.words.pool import WordPool, some
from compare.make.words.related import telling_words, wording


class Clueing:
    """The user's clues stand, with a note if they are at fault. A shipped one gives way."""

    def __init__(
        self,
        pool: WordPool,
        answers: Sequence[str],
        wanted: Sequence[str],
        in_use: Iterable[str] = (),
    ) -> None:
        """`wanted` are the answers that need a clue, and `in_use` the clues of the others."""
        self._pool, self._answers = pool, frozenset(answers)
        self.own = {word: pool.own_clues[word] for word in wanted if word in pool.own_clues}
        self._used = set(map(wording, [*in_use, *self.own.values()]))
        self.shipped: dict[str, str] = {}
        self._withheld: list[str] = []
        for word in wanted:
            if word not in self.own:
                self._choose_shipped(word)

    def _choose_shipped(self, word: str) -> None:
        choices = shipped_choices(word, self._pool.language, self._pool.limits.short_clues)
        for clue in choices:
            if wording(clue) not in self._used and not self._given_away(word, clue):
                self.shipped[word] = clue
                self._used.add(wording(clue))
                return
        if choices:
            self._withheld.append(word)

    def _given_away(self, word: str, clue: str) -> list[str]:
        return sorted(telling_words(clue) & self._answers - {word})

    def notes(self) -> Iterator[str]:
        own, stem, spelling = self.own, stemmer(self._pool.language), self._pool.spelling
        if telling := [word for word in own if gives_away(word, own[word], stem, spelling)]:
            yield f"the answer, or a form of it, is in your clue for {some(telling)}"
        leaks = [f"{other} (for {w})" for w in own for other in self._given_away(w, own[w])]
        if leaks:
            yield f"your clues give other answers away: {some(leaks)}"
        if twins := _sharing_a_clue(own):
            yield f"you gave the same clue for {some(twins)}"
        if self._withheld:
            cause = "it would give another answer away, or appear twice"
            yield f"the shipped clue for {some(self._withheld)} is left out: {cause}"


def _sharing_a_clue(clues: Mapping[str, str]) -> list[str]:
    words = defaultdict(list)
    for word, clue in clues.items():
        words[wording(clue)].append(word)
    return [" and ".join(group) for group in words.values() if len(group) > 1]
