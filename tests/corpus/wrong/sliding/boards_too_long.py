import heapq
import sys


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


numbers = [int(x) for x in sys.stdin.read().split()]
start, goal = tuple(numbers[:9]), tuple(numbers[9:])
heap = [(0, start, [start])]
visited = {start}
while heap:
    _, state, path = heapq.heappop(heap)
    if state == goal:
        for board in path:
            for i in (0, 3, 6):
                print(*board[i : i + 3])
            print()
        break
    for _move, new in neighbours(state):
        if new not in visited:
            visited.add(new)
            heapq.heappush(heap, (manhattan(new, goal), new, [*path, new]))
else:
    print("unsolvable")
