import re
import sys
from itertools import groupby
from pathlib import Path


def find_slots(grid):
    rows = [[(r, c) for c in range(len(grid[0]))] for r in range(len(grid))]
    slots = []
    for line in rows + list(zip(*rows, strict=True)):
        runs = groupby(line, key=lambda cell: grid[cell[0]][cell[1]] != "_")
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


if len(sys.argv) != 3:
    sys.exit("Usage: python generate.py structure words")
structure = Path(sys.argv[1]).read_text().splitlines()
words = set(Path(sys.argv[2]).read_text().upper().split())
letters = place(find_slots(structure), words, {})
if letters is None:
    print("No solution.")
else:
    for r, row in enumerate(structure):
        print("".join(letters.get((r, c), "A") if ch == "_" else "█" for c, ch in enumerate(row)))
