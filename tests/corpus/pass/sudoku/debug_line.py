grid = [int(ch) for ch in input().strip().replace(".", "0")]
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
while stack:
    grid = stack.pop()
    options = {
        i: set(range(1, 10)) - {grid[j] for j in peers[i]} for i in range(81) if grid[i] == 0
    }
    if not options:
        print("".join(map(str, grid)))
        break
    i = min(options, key=lambda k: len(options[k]))
    if not options[i]:
        print("no solution here, backtracking")
    for num in options[i]:
        stack.append([*grid[:i], num, *grid[i + 1 :]])
else:
    print("unsolvable")
