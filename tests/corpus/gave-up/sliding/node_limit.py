from collections import deque

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def neighbours(state):
    i = state.index(0)
    for move, j in (("U", i - 3), ("D", i + 3), ("L", i - 1), ("R", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def parity(state):
    tiles = [tile for tile in state if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


def bfs(start):
    if parity(start):
        return None
    queue, visited = deque([(start, [])]), {start}
    while len(visited) < 3000:
        state, path = queue.popleft()
        if state == GOAL:
            return path
        for move, new in neighbours(state):
            if new not in visited:
                visited.add(new)
                queue.append((new, [*path, move]))
    print("Gave up: too many nodes")
    return None
