def units(i):
    return {i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3}


PEERS = [[j for j in range(81) if j != i and units(i) & units(j)] for i in range(81)]

puzzle = [
    [1, 0, 7, 0, 3, 8, 0, 4, 0],
    [0, 2, 8, 1, 0, 0, 6, 0, 3],
    [6, 0, 0, 4, 2, 0, 8, 7, 0],
    [0, 8, 2, 0, 5, 6, 0, 0, 4],
    [3, 0, 5, 8, 0, 1, 7, 0, 2],
    [9, 0, 0, 7, 4, 0, 3, 8, 0],
    [0, 7, 4, 0, 1, 3, 0, 0, 6],
    [2, 0, 3, 0, 0, 7, 4, 9, 0],
    [0, 9, 0, 2, 8, 0, 1, 0, 7],
]
stack = [[num for row in puzzle for num in row]]
while stack:
    cells = stack.pop()
    seen = [{cells[j] for j in PEERS[i]} - {0} for i in range(81)]
    if any(cells[i] in seen[i] for i in range(81)):
        continue
    if 0 not in cells:
        print(*cells)
        break
    i = max((i for i in range(81) if cells[i] == 0), key=lambda i: len(seen[i]))
    stack += [[*cells[:i], num, *cells[i + 1 :]] for num in sorted(set(range(1, 10)) - seen[i])]
else:
    print("No solution")
