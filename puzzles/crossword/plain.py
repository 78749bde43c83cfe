"""What a first solver finds easy, and what it takes for granted."""

from collections.abc import Iterator
from math import factorial

from puzzles.crossword.instance import Crossword, Slot
from puzzles.solving import Cell


def givens_clash(crossword: Crossword) -> bool:
    """A word is given twice."""
    words = [slot.pattern for slot in crossword.slots if slot.given]
    return len(set(words)) < len(words)


def is_easy(crossword: Crossword, steps: int) -> bool:
    """Whether trying each word in each slot, in their own order, ends within so many words.
    With no word to spare, a solver may as well try the slots in every order."""
    slots = [slot for slot in crossword.slots if not slot.given]
    if len(crossword.words) == len(slots) and factorial(len(slots)) > steps:
        return False
    letters = {
        (row, column): letter
        for row, text in enumerate(crossword.rows)
        for column, letter in enumerate(text)
        if letter.isalpha()
    }
    used = {slot.pattern for slot in crossword.slots if slot.given}

    def placements(slot: Slot) -> Iterator[bool]:
        """Each word that fits stays in the grid until the next is asked for."""
        nonlocal steps
        empty: list[Cell] = [cell for cell in slot.cells if cell not in letters]
        for word in crossword.words.of_length(len(slot.cells)):
            steps -= 1
            wanted = dict(zip(slot.cells, word, strict=True))
            if word not in used and all(letters.get(at, it) == it for at, it in wanted.items()):
                letters.update(wanted)
                used.add(word)
                yield True
                used.remove(word)
                for cell in empty:
                    del letters[cell]

    path = [placements(slot) for slot in slots[:1]]
    while path and steps >= 0:
        if not next(path[-1], False):
            path.pop()
        elif len(path) == len(slots):
            break
        else:
            path.append(placements(slots[len(path)]))
    return steps >= 0
