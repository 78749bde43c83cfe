import re


def solve(grid, words):
    columns = ["".join(column) for column in zip(*grid, strict=True)]
    slots = [
        [(n, i) if lines is grid else (i, n) for i in range(*run.span())]
        for lines in (grid, columns)
        for n, line in enumerate(lines)
        for run in re.finditer("[^#]{2,}", line)
    ]

    def fill(cells, slots, words):
        if not slots:
            return ["".join(cells[r, c] for c in range(len(columns))) for r in range(len(grid))]
        for word in words:
            if re.fullmatch("".join(cells[at] for at in slots[0]), word):
                placed = cells | dict(zip(slots[0], word, strict=True))
                if found := fill(placed, slots[1:], [each for each in words if each != word]):
                    return found
        return None

    given = {(r, c): mark for r, row in enumerate(grid) for c, mark in enumerate(row)}
    return fill(given, slots, list(words))
