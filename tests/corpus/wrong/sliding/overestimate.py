import heapq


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


def heuristic(state, goal):
    total = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = goal.index(tile)
            total += abs(i // 3 - j // 3) + abs(i % 3 - j % 3)
    return total * 1.15


def parity(state):
    tiles = [t for t in state if t != 0]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


def a_star(start, goal):
    if parity(start) != parity(goal):
        return None
    heap = [(0, start, "")]
    best = {start: 0}
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == goal:
            return path
        g = len(path) + 1
        for move, new in neighbours(state):
            if new not in best or g < best[new]:
                best[new] = g
                heapq.heappush(heap, (g + heuristic(new, goal), new, path + move))
    return None
