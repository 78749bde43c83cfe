def find_slots(grid):
    rows = [[(r, c) for c in range(len(grid[0]))] for r in range(len(grid))]
    slots = []
    for line in rows + list(zip(*rows, strict=False)):
        slots.append([])
        for r, c in line:
            if grid[r][c] == "#":
                slots.append([])
            else:
                slots[-1].append((r, c))
    return [slot for slot in slots if len(slot) > 1]


def fill(grid, slots, words):
    if not slots:
        return ["".join(row).replace(".", "A") for row in grid]
    options = [
        [
            w
            for w in words
            if len(w) == len(slot)
            and all(grid[r][c] in (".", ch) for (r, c), ch in zip(slot, w, strict=False))
        ]
        for slot in slots
    ]
    i = min(range(len(slots)), key=lambda k: len(options[k]))
    for word in options[i]:
        new = [list(row) for row in grid]
        for (r, c), ch in zip(slots[i], word, strict=False):
            new[r][c] = ch
        result = fill(new, slots[:i] + slots[i + 1 :], [w for w in words if w != word])
        if result:
            return result
    return None


def solve(grid, words):
    slots = find_slots(grid)
    texts = ["".join(grid[r][c] for r, c in slot) for slot in slots]
    given = [text for text in texts if "." not in text]
    if len(set(given)) < len(given):
        return None
    todo = [slot for slot, text in zip(slots, texts, strict=False) if "." in text]
    return fill(grid, todo, [w for w in words if w not in given])
