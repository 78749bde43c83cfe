from collections import deque


def bfs(start, goal):
    n = int(len(start) ** 0.5)
    if n % 2 == 0 and start.index(0) // (n % 2):
        return None
    paths, queue = {start: ""}, deque([start])
    while queue:
        state = queue.popleft()
        if state == goal:
            return paths[state]
        i = state.index(0)
        for move, j in (("U", i - n), ("D", i + n), ("L", i - 1), ("R", i + 1)):
            if 0 <= j < n * n and (j // n == i // n or j % n == i % n):
                new = list(state)
                new[i], new[j] = new[j], 0
                if tuple(new) not in paths:
                    paths[tuple(new)] = paths[state] + move
                    queue.append(tuple(new))
    return None
