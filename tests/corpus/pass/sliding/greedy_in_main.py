import heapq

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def neighbours(state):
    i = state.index(0)
    for move, j in (("up", i - 3), ("down", i + 3), ("left", i - 1), ("right", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def is_odd(state):
    tiles = [tile for tile in state if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


def best_first(start):
    heap, seen = [] if is_odd(start) else [(0, start, [])], {start}
    while heap:
        _, state, path = heapq.heappop(heap)
        if state == GOAL:
            return path
        for move, new in neighbours(state):
            if new not in seen:
                seen.add(new)
                away = sum(tile != GOAL[at] for at, tile in enumerate(new))
                heapq.heappush(heap, (away, new, [*path, move]))
    return None


if __name__ == "__main__":
    own = input("Type your own board (y), or use ours? ")
    path = best_first(tuple(map(int, input().split())) if own == "y" else GOAL)
    print("No solution" if path is None else " ".join(path))
