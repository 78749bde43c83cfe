def units(i):
    return {i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3}


PEERS = [[j for j in range(81) if j != i and units(i) & units(j)] for i in range(81)]


def solve(cells):
    seen = [{cells[j] for j in PEERS[i]} - {0} for i in range(81)]
    if any(cells[i] in seen[i] for i in range(81)):
        return
    if 0 not in cells:
        print(*cells)
        return
    i = max((i for i in range(81) if cells[i] == 0), key=lambda i: len(seen[i]))
    for num in set(range(1, 10)) - seen[i]:
        solve([*cells[:i], num, *cells[i + 1 :]])
