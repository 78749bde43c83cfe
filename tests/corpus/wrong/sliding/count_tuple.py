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


def bfs(start, goal):
    queue = deque([(start, [], 1)])
    visited = {start}
    while queue:
        state, path, number_of_moves = queue.popleft()
        if state == goal:
            return path, number_of_moves
        for move, new in neighbours(state):
            if new not in visited:
                visited.add(new)
                queue.append((new, [*path, move], number_of_moves + 1))
    return None
