import heapq


def is_solvable(tiles):
    tiles = [t for t in tiles if t != 0]
    inversions = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
    return inversions % 2 == 0


def manhattan(state, n):
    return sum(
        abs(i // n - (t - 1) // n) + abs(i % n - (t - 1) % n) for i, t in enumerate(state) if t
    )


def solve(board):
    n = len(board)
    start = tuple(t for row in board for t in row)
    if not is_solvable(start):
        return None
    heap = [(0, start, "")]
    closed = set()
    while heap:
        _, state, path = heapq.heappop(heap)
        if manhattan(state, n) == 0:
            return path
        if state in closed:
            continue
        closed.add(state)
        i = state.index(0)
        for move, dr, dc in (("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)):
            r, c = i // n + dr, i % n + dc
            if 0 <= r < n and 0 <= c < n:
                new = list(state)
                new[i], new[r * n + c] = new[r * n + c], 0
                heapq.heappush(heap, (len(path) + 1 + manhattan(new, n), tuple(new), path + move))
    return None
