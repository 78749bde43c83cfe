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


def manhattan(state, goal):
    pairs = [(state.index(tile), goal.index(tile)) for tile in range(1, 9)]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in pairs)


def explore(start, goal, priority):
    heap = [(0, start, "")]
    closed = set()
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == goal:
            return path
        if state not in closed:
            closed.add(state)
            for move, new in neighbours(state):
                if new not in closed:
                    heapq.heappush(heap, (priority(len(path) + 1, new), new, path + move))
    return None


def bfs(start, goal):
    return explore(start, goal, lambda g, state: g)


def greedy(start, goal):
    return explore(start, goal, lambda g, state: manhattan(state, goal))


def a_star(start, goal):
    return explore(start, goal, lambda g, state: g + manhattan(state, goal))
