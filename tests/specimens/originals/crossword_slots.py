"""Backtracking over slots, with undo. A grid is a list of strings: `#` a block, `.` empty."""


def runs(line):
    found = []
    run = []
    for cell, mark in line:
        if mark == "#":
            if len(run) >= 2:
                found.append(run)
            run = []
        else:
            run.append(cell)
    if len(run) >= 2:
        found.append(run)
    return found


def find_slots(cells):
    height, width = len(cells), len(cells[0])
    slots = []
    for r in range(height):
        slots += runs([((r, c), cells[r][c]) for c in range(width)])
    for c in range(width):
        slots += runs([((r, c), cells[r][c]) for r in range(height)])
    return slots


def read(cells, slot):
    return "".join(cells[r][c] for r, c in slot)


def write(cells, slot, letters):
    for i, (r, c) in enumerate(slot):
        cells[r][c] = letters[i]


def fits(pattern, word):
    if len(word) != len(pattern):
        return False
    return all(pattern[i] == "." or pattern[i] == word[i] for i in range(len(word)))


def fill(cells, slots, words, used):
    if not slots:
        return True
    slot = min(slots, key=lambda other: sum(fits(read(cells, other), word) for word in words))
    before = read(cells, slot)
    for word in words:
        if word not in used and fits(before, word):
            write(cells, slot, word)
            used.add(word)
            if fill(cells, [other for other in slots if other != slot], words, used):
                return True
            used.remove(word)
            write(cells, slot, before)
    return False


def solve(grid, words):
    cells = [list(row) for row in grid]
    used = set()
    empty = []
    for slot in find_slots(cells):
        entry = read(cells, slot)
        if "." in entry:
            empty.append(slot)
        elif entry in used:
            return None
        else:
            used.add(entry)
    if not fill(cells, empty, words, used):
        return None
    return ["".join(row).replace(".", "A") for row in cells]
