import re
from itertools import groupby


def find_slots(grid):
    rows = [[(r, c) for c in range(len(grid[0]))] for r in range(len(grid))]
    slots = []
    for line in rows + list(zip(*rows, strict=True)):
        runs = groupby(line, key=lambda cell: grid[cell[0]][cell[1]] == "+")
        slots += [list(run) for is_block, run in runs if not is_block]
    return [slot for slot in slots if len(slot) > 1]


def place(slots, words, letters):
    if not slots:
        return letters

    def options(slot):
        pattern = re.compile("".join(letters.get(cell, ".") for cell in slot))
        return sorted(filter(pattern.fullmatch, words))

    slot = min(slots, key=lambda slot: len(options(slot)))
    rest = [other for other in slots if other != slot]
    for word in options(slot):
        result = place(rest, words - {word}, letters | dict(zip(slot, word, strict=True)))
        if result is not None:
            return result
    return None


grid = [input() for _ in range(10)]
letters = place(find_slots(grid), set(input().split(";")), {})
if letters is not None:
    for r in range(10):
        print("".join(letters.get((r, c), grid[r][c].replace("-", "A")) for c in range(10)))
