import heapq


def neighbours(state):
    i = state.index(0)
    for move, j in (("U", i - 3), ("D", i + 3), ("L", i - 1), ("R", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def manhattan(state, goal):
    pairs = [(i, goal.index(tile)) for i, tile in enumerate(state) if tile]
    return sum(abs(i // 3 - j // 3) + abs(i % 3 - j % 3) for i, j in pairs)


def parity(state):
    tiles = [tile for tile in state if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


def solve(text):
    start, goal = (tuple(map(int, part.split())) for part in text.split("\n\n"))
    if parity(start) != parity(goal):
        return None
    heap, closed = [(0, start, [])], set()
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == goal:
            return "".join(path) or "-"
        if state not in closed:
            closed.add(state)
            for move, new in neighbours(state):
                heapq.heappush(heap, (len(path) + manhattan(new, goal), new, [*path, move]))
    return None
