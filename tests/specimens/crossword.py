"""One crossword filler with bugs to switch on: `crossword.py:Bug.NAME` or `:Right.NAME`."""

import re
from enum import Enum


class Bug(Enum):
    repeats_words = "may use a word twice"
    repeats_given_word = "may use a word that is given whole"
    repeats_across_and_down = "keeps one set of used words for each direction"
    ignores_givens = "treats given letters as empty cells"
    givens_must_be_listed = "wants a slot that is given whole to be in the list"
    assumes_square = "takes the number of rows for the number of columns"
    ignores_two_letters = "knows no slots of two letters"
    one_letter_slots = "wants a word for an unchecked cell"
    drops_slot_at_edge = "ends a down slot only at a block"
    leaves_lone_cell = "leaves a cell in no slot empty"
    never_backtracks = "keeps the first word that fits"
    word_stays_used = "does not free a word when it backs out"
    erases_crossings = "clears the whole slot when it backs out"
    first_region_only = "stops when no open slot crosses a filled one"

    def __call__(self, text):
        return as_text(solve(text, self))


class Right:
    def rows(text):
        return as_text(solve(text))

    def other_fill(text):
        return as_text(solve(text, backwards=True))

    def lower_case_crlf(text):
        return as_text(solve(text)).lower().replace("\n", "\r\n") + "\r\n"

    def nested_lists(text):
        return solve(text)

    def spaced_with_prints(text):
        print("read", len(text), "characters")
        grid = solve(text)
        return "\n".join(map(" ".join, grid)) if grid else "No solution."


def as_text(grid):
    return "\n".join(map("".join, grid)) if grid else "unsolvable"


def find_slots(grid, bug):
    height = len(grid)
    width = height if bug is Bug.assumes_square else len(grid[0])
    shortest = {Bug.ignores_two_letters: 3, Bug.one_letter_slots: 1}.get(bug, 2)
    across = [[(row, column) for column in range(width)] for row in range(height)]
    slots = []
    for lines, down in ((across, False), (zip(*across, strict=True), True)):
        ending = "(?=#)" if down and bug is Bug.drops_slot_at_edge else ""
        for line in lines:
            runs = re.finditer(f"[^#]{{{shortest},}}{ending}", entry(grid, line))
            slots += [line[run.start() : run.end()] for run in runs]
    return slots


def entry(grid, slot):
    return "".join(grid[row][column] for row, column in slot)


def write(grid, slot, letters):
    for (row, column), letter in zip(slot, letters, strict=True):
        grid[row][column] = letter


def solve(text, bug=None, backwards=False):
    picture, _, listed = text.partition("\n\n")
    words = sorted(listed.split(), reverse=backwards)
    if bug is Bug.ignores_givens:
        picture = re.sub(r"\w", ".", picture)
    grid = [list(row) for row in picture.split()]
    slots = find_slots(grid, bug)
    whole = [slot for slot in slots if "." not in entry(grid, slot)]
    given = [entry(grid, slot) for slot in whole]
    if len(set(given)) < len(given) or (bug is Bug.givens_must_be_listed and {*given} - {*words}):
        return None
    if bug is not Bug.repeats_given_word:
        words = [word for word in words if word not in given]
    if not search(grid, [slot for slot in slots if slot not in whole], words, set(), bug):
        return None
    filler = "." if bug is Bug.leaves_lone_cell else "Z" if backwards else "A"
    return [[filler if mark == "." else mark for mark in row] for row in grid]


def search(grid, slots, words, used, bug):
    def key(slot, word):
        return (word, slot[0][0] == slot[-1][0]) if bug is Bug.repeats_across_and_down else word

    def fitting(slot):
        matches = filter(re.compile(entry(grid, slot)).fullmatch, words)
        return [word for word in matches if bug is Bug.repeats_words or key(slot, word) not in used]

    if bug is Bug.first_region_only and used and not any(entry(grid, s).strip(".") for s in slots):
        return True
    if not slots:
        return True
    slot = min(slots, key=lambda slot: len(fitting(slot)))
    before = "." * len(slot) if bug is Bug.erases_crossings else entry(grid, slot)
    for word in fitting(slot)[: 1 if bug is Bug.never_backtracks else None]:
        write(grid, slot, word)
        used.add(key(slot, word))
        if search(grid, [other for other in slots if other != slot], words, used, bug):
            return True
        write(grid, slot, before)
        if bug is not Bug.word_stays_used:
            used.discard(key(slot, word))
    return False
