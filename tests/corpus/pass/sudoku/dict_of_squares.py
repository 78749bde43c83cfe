SQUARES = [row + col for row in "ABCDEFGHI" for col in "123456789"]


def units(i):
    return {i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3}


PEERS = [[j for j in range(81) if j != i and units(i) & units(j)] for i in range(81)]


def search(cells):
    seen = [{cells[j] for j in PEERS[i]} - {0} for i in range(81)]
    if any(cells[i] in seen[i] for i in range(81)):
        return None
    if 0 not in cells:
        return cells
    i = max((i for i in range(81) if cells[i] == 0), key=lambda i: len(seen[i]))
    for num in sorted(set(range(1, 10)) - seen[i]):
        if (result := search([*cells[:i], num, *cells[i + 1 :]])) is not None:
            return result
    return None


def solve(values):
    cells = search([values[square] for square in SQUARES])
    return dict(zip(SQUARES, cells, strict=True)) if cells else False
