import heapq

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


def a_star(start):
    if parity(start) != parity(GOAL):
        return None
    heap, closed = [(0, start, [start])], set()
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == GOAL:
            return path[::-1]
        if state not in closed:
            closed.add(state)
            for _, new in neighbours(state):
                pairs = [(i, GOAL.index(tile)) for i, tile in enumerate(new) if tile]
                h = sum(abs(i // 3 - j // 3) + abs(i % 3 - j % 3) for i, j in pairs)
                heapq.heappush(heap, (len(path) + h, new, [*path, new]))
    return None
