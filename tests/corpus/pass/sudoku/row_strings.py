def units(i):
    return {i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3}


PEERS = [[j for j in range(81) if j != i and units(i) & units(j)] for i in range(81)]


def search(cells):
    seen = [{cells[j] for j in PEERS[i]} - {"."} for i in range(81)]
    if any(cells[i] in seen[i] for i in range(81)):
        return None
    if "." not in cells:
        return cells
    i = max((i for i in range(81) if cells[i] == "."), key=lambda i: len(seen[i]))
    for num in sorted(set("123456789") - seen[i]):
        if (result := search(cells[:i] + num + cells[i + 1 :])) is not None:
            return result
    return None


def solve(rows):
    cells = search("".join(row.strip() for row in rows))
    return [cells[i : i + 9] for i in range(0, 81, 9)] if cells else []
