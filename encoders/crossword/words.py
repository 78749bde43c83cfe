"""The words that each slot can hold."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.crossword.wordlist import WordList


def fitting(words: WordList, pattern: str) -> Sequence[str]:
    """A slot that is given whole holds its own word, in the list or not."""
    if EMPTY not in pattern:
        return (pattern,)
    fits = re.compile("".join(it if it == EMPTY else re.escape(it) for it in pattern)).fullmatch
    return [word for word in words.of_length(len(pattern)) if fits(word)]


def rivals(crossword: Crossword) -> Iterator[tuple[Slot, Slot]]:
    """The pairs of slots that could hold the same word."""
    for one, other in combinations(crossword.slots, 2):
        if len(one.cells) == len(other.cells):
            yield one, other
