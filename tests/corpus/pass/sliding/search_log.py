from collections import deque


def neighbours(state):
    i = state.index(0)
    for move, j, ok in (
        ("U", i - 3, i > 2),
        ("D", i + 3, i < 6),
        ("L", i - 1, i % 3 > 0),
        ("R", i + 1, i % 3 < 2),
    ):
        if ok:
            new = list(state)
            new[i], new[j] = new[j], new[i]
            yield move, tuple(new)


def show(state):
    for i in (0, 3, 6):
        print(list(state[i : i + 3]))
    print()


def bfs(start):
    queue = deque([(start, [])])
    visited = {start}
    while queue:
        state, path = queue.popleft()
        show(state)
        if state == (1, 2, 3, 4, 5, 6, 7, 8, 0):
            print("Goal reached after", len(visited), "states")
            for board in path:
                show(board)
            return
        for _move, new in neighbours(state):
            if new not in visited:
                visited.add(new)
                queue.append((new, [*path, new]))
    print("No solution")


bfs(tuple(int(x) for _ in range(3) for x in input().split()))
