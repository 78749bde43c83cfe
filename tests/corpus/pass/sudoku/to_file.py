grid = [int(x) for _ in range(9) for x in input().split()]
peers = [
    [
        j
        for j in range(81)
        if j != i
        and (i // 9 == j // 9 or i % 9 == j % 9 or (i // 27, i % 9 // 3) == (j // 27, j % 9 // 3))
    ]
    for i in range(81)
]

ok = all(grid[i] == 0 or grid[i] != grid[j] for i in range(81) for j in peers[i])
stack = [grid] if ok else []
answer = None
while stack and answer is None:
    grid = stack.pop()
    options = {
        i: set(range(1, 10)) - {grid[j] for j in peers[i]} for i in range(81) if grid[i] == 0
    }
    if options:
        i = min(options, key=lambda k: len(options[k]))
        stack += [[*grid[:i], num, *grid[i + 1 :]] for num in options[i]]
    else:
        answer = grid

with open("output.txt", "w") as f:  # noqa: PTH123
    if answer is None:
        f.write("No solution\n")
    else:
        for i in range(0, 81, 9):
            f.write(" ".join(map(str, answer[i : i + 9])) + "\n")
