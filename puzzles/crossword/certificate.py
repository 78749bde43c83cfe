"""Reasons why a grid has no fill that take no search."""

import re
from collections.abc import Iterable
from functools import cache

from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.record import Certificate


def refute(crossword: Crossword) -> Certificate | None:
    return _repeated_given(crossword) or _too_few_words(crossword) or _no_word_fits(crossword)


def _because(reason: str, slots: Iterable[Slot]) -> Certificate:
    return Certificate(False, reason, tuple(cell for slot in slots for cell in slot.cells))


def _repeated_given(crossword: Crossword) -> Certificate | None:
    seen: dict[str, Slot] = {}
    for slot in crossword.slots:
        if slot.given and (first := seen.setdefault(slot.pattern, slot)) is not slot:
            return _because(f"{slot.pattern} is given twice: {first} and {slot}", (first, slot))
    return None


def _too_few_words(crossword: Crossword) -> Certificate | None:
    by_length: dict[int, list[Slot]] = {}
    for slot in crossword.slots:
        if not slot.given:
            by_length.setdefault(len(slot.cells), []).append(slot)
    for length, slots in by_length.items():
        count = len(crossword.words.of_length(length))
        if count == 0:
            return _because(f"no word has the {length} letters of the slot {slots[0]}", slots[:1])
        if count < len(slots):
            reason = (
                f"{len(slots)} slots need a word of {length} letters (the first is {slots[0]}), "
                f"and the list has only {count}"
            )
            return _because(reason, slots)
    return None


def _no_word_fits(crossword: Crossword) -> Certificate | None:
    @cache
    def lines(length: int) -> str:
        return "\n" + "\n".join(crossword.words.of_length(length))

    given = {slot.pattern for slot in crossword.slots if slot.given}
    for slot in crossword.slots:
        if slot.given or not slot.pattern.strip(EMPTY):
            continue
        # A pattern holds only letters and dots, so it is its own regular expression.
        fitting = re.finditer(f"\n({slot.pattern})", lines(len(slot.cells)))
        if all(match[1] in given for match in fitting):
            reason = f"no {'unused ' if given else ''}word fits {slot.pattern}, {slot}"
            return _because(reason, (slot,))
    return None
