from collections import deque

GOAL = (1, 4, 7, 2, 5, 8, 3, 6, 0)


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


def solve(start):
    queue = deque([(start, "")])
    visited = {start}
    while queue:
        state, path = queue.popleft()
        if state == GOAL:
            return path
        for move, new in neighbours(state):
            if new not in visited:
                visited.add(new)
                queue.append((new, path + move))
    return None
