"""Reasons why a grid has no fill that take no search. The slots are the checker's, not solvers'."""

import re
from collections.abc import Iterable
from functools import cache

from puzzles.crossword.checker import Run, pattern, place, runs
from puzzles.crossword.instance import EMPTY, Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.record import Certificate

Patterns = dict[Run, str]


def refute(crossword: Crossword) -> Certificate | None:
    patterns = {slot: pattern(crossword.rows, slot) for slot in runs(crossword.rows)}
    whole = {slot: word for slot, word in patterns.items() if EMPTY not in word}
    unfilled = {slot: letters for slot, letters in patterns.items() if slot not in whole}
    return (
        _repeated_given(whole)
        or _too_few_words(unfilled, crossword.words)
        or _no_word_fits(unfilled, crossword.words, set(whole.values()))
    )


def _because(reason: str, slots: Iterable[Run]) -> Certificate:
    return Certificate(False, reason, tuple(cell for slot in slots for cell in slot))


def _repeated_given(whole: Patterns) -> Certificate | None:
    seen: dict[str, Run] = {}
    for slot, word in whole.items():
        if (first := seen.setdefault(word, slot)) != slot:
            reason = f"{word} is given twice: {place(first)} and {place(slot)}"
            return _because(reason, (first, slot))
    return None


def _too_few_words(unfilled: Patterns, words: WordList) -> Certificate | None:
    by_length: dict[int, list[Run]] = {}
    for slot in unfilled:
        by_length.setdefault(len(slot), []).append(slot)
    for length, slots in by_length.items():
        count, first = len(words.of_length(length)), place(slots[0])
        if count == 0:
            return _because(f"no word has the {length} letters of the slot {first}", slots[:1])
        if count < len(slots):
            reason = (
                f"{len(slots)} slots need a word of {length} letters (the first is {first}), "
                f"and the list has only {count}"
            )
            return _because(reason, slots)
    return None


def _no_word_fits(unfilled: Patterns, words: WordList, given: set[str]) -> Certificate | None:
    @cache
    def lines(length: int) -> str:
        return "\n" + "\n".join(words.of_length(length))

    for slot, letters in unfilled.items():
        if not letters.strip(EMPTY):
            continue
        # A pattern holds only letters and dots, so it is its own regular expression.
        fitting = re.finditer(f"\n({letters})", lines(len(slot)))
        if all(match[1] in given for match in fitting):
            reason = f"no {'unused ' if given else ''}word fits {letters}, {place(slot)}"
            return _because(reason, (slot,))
    return None
