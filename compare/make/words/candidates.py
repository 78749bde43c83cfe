"""The words that can go into one slot of a grid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from compare.make.words.pool import WordPool
from puzzles.crossword.instance import Slot
from puzzles.crossword.wordlist import WordList


class Candidate(NamedTuple):
    word: str
    score: int
    clue: str | None


def candidates(pool: WordPool, slots: Sequence[Slot], slot: Slot) -> Iterator[Candidate]:
    """Best first: each word that fits, and leaves every crossing slot an unused word of its own."""
    used = {other.pattern for other in slots if other.given and other != slot}
    crossings = {
        slot.cells.index(cell): _by_letter(_fitting(pool.usable, other, used), at)
        for other in slots
        if other.across != slot.across and not other.given
        for at, cell in enumerate(other.cells)
        if cell in slot.cells
    }
    scores = pool.listed.scores
    for word in sorted(_fitting(pool.usable, slot, used), key=lambda word: -scores[word]):
        pool.pulse()
        choices = [by_letter[word[at]] for at, by_letter in crossings.items()]
        if all(choices) and _can_differ([{word}, *choices]):
            yield Candidate(word, scores[word], pool.clues.get(word))


def _fitting(words: WordList, slot: Slot, used: Set[str]) -> list[str]:
    # A pattern holds only letters and dots, so it is its own regular expression.
    fitting = filter(re.compile(slot.pattern).fullmatch, words.of_length(len(slot.cells)))
    return [word for word in fitting if word not in used]


def _by_letter(words: Sequence[str], position: int) -> defaultdict[str, set[str]]:
    groups = defaultdict(set)
    for word in words:
        groups[word[position]].add(word)
    return groups


def _can_differ(choices: Sequence[Set[str]]) -> bool:
    """Whether each slot can have a word that no other takes. One with many choices always can."""
    scarce = [words for words in choices if len(words) < len(choices)]
    if len(set().union(*scarce)) == sum(map(len, scarce)):
        return True
    import networkx as nx

    graph = nx.Graph((slot, word) for slot, words in enumerate(scarce) for word in words)
    matching = nx.bipartite.maximum_matching(graph, range(len(scarce)))
    return len(matching) == 2 * len(scarce)
