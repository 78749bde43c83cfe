import heapq

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def neighbours(state):
    i = state.index(0)
    for move, j in (("up", i - 3), ("down", i + 3), ("left", i - 1), ("right", i + 1)):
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


start = tuple(int(x) for x in input("Enter the nine tiles: ").split())
print("1. A* with misplaced tiles")
print("2. A* with Manhattan distance")
estimate = {"1": misplaced, "2": manhattan}[input("Choose an algorithm: ")]
heap = [(0, start, [])] if parity(start) == 0 else []
closed = set()
while heap:
    _, state, path = heapq.heappop(heap)
    if state == GOAL:
        print(f"Solved in {len(path)} moves:", *path)
        break
    if state not in closed:
        closed.add(state)
        for move, new in neighbours(state):
            heapq.heappush(heap, (len(path) + estimate(new), new, [*path, move]))
else:
    print("No solution")
