import heapq

GOAL = (*range(1, 16), 0)


def neighbours(state):
    i = state.index(0)
    for move, j in (("U", i - 4), ("D", i + 4), ("L", i - 1), ("R", i + 1)):
        if 0 <= j < 16 and (j // 4 == i // 4 or j % 4 == i % 4):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def manhattan(state):
    pairs = [(i, GOAL.index(tile)) for i, tile in enumerate(state) if tile]
    return sum(abs(i // 4 - j // 4) + abs(i % 4 - j % 4) for i, j in pairs)


def parity(state):
    tiles = [tile for tile in state if tile]
    return (
        state.index(0) // 4 + sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
    ) % 2


def a_star(start):
    if parity(start) != parity(GOAL):
        return None
    heap, closed = [(0, start, [])], set()
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == GOAL:
            return path
        if state not in closed:
            closed.add(state)
            for move, new in neighbours(state):
                heapq.heappush(heap, (len(path) + manhattan(new), new, [*path, move]))
    return None
