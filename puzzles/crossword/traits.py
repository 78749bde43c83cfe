"""What a crossword may have that some solvers are not written for."""

from puzzles.crossword.instance import BLOCK, Crossword


def has_given_letters(crossword: Crossword) -> bool:
    return any(map(str.isalpha, "".join(crossword.rows)))


def has_given_slot(crossword: Crossword) -> bool:
    return any(slot.given for slot in crossword.slots)


def is_oblong(crossword: Crossword) -> bool:
    return len(crossword.rows) != len(crossword.rows[0])


def has_lone_cell(crossword: Crossword) -> bool:
    in_slots = {cell for slot in crossword.slots for cell in slot.cells}
    return len(in_slots) < sum(len(row) - row.count(BLOCK) for row in crossword.rows)
