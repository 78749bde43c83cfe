import heapq

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def neighbours(state):
    i = state.index(0)
    for move, j in (("U", i - 3), ("D", i + 3), ("L", i - 1), ("R", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def manhattan(state):
    pairs = [(i, GOAL.index(tile)) for i, tile in enumerate(state) if tile]
    return sum(abs(i // 3 - j // 3) + abs(i % 3 - j % 3) for i, j in pairs)


def misplaced(state):
    return sum(tile != GOAL[i] for i, tile in enumerate(state) if tile)


def parity(state):
    tiles = [tile for tile in state if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


def run(settings):
    start = tuple(int(tile) for tile in settings["from"].split("-"))
    if parity(start) != parity(GOAL):
        return {"route": None}
    heap, closed = [(0, start, [])], set()
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == GOAL:
            return {"route": path}
        if state not in closed:
            closed.add(state)
            for move, new in neighbours(state):
                heapq.heappush(heap, (len(path) + settings["estimate"](new), new, [*path, move]))
    return {"route": None}
