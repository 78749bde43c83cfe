"""Usage: python driver.py bfs 1,2,5,3,4,0,6,7,8"""

import heapq
import sys
from pathlib import Path

GOAL = tuple(range(9))


def neighbours(state):
    i = state.index(0)
    for move, j in (("Up", i - 3), ("Down", i + 3), ("Left", i - 1), ("Right", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def manhattan(state):
    pairs = [(i, GOAL.index(tile)) for i, tile in enumerate(state) if tile]
    return sum(abs(i // 3 - j // 3) + abs(i % 3 - j % 3) for i, j in pairs)


def parity(state):
    tiles = [tile for tile in state if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


method = sys.argv[1]
start = tuple(int(x) for x in sys.argv[2].split(","))
if method == "bfs":
    weight = 0
elif method == "ast":
    weight = 1
else:
    sys.exit("The method must be bfs or ast")
heap = [(0, start, [])] if parity(start) == 0 else []
closed = set()
report = "No solution\n"
while heap:
    _, state, path = heapq.heappop(heap)
    if state == GOAL:
        report = f"path_to_goal: {path}\ncost_of_path: {len(path)}\n"
        break
    if state not in closed:
        closed.add(state)
        for move, new in neighbours(state):
            if new in closed:
                continue
            heapq.heappush(heap, (len(path) + (weight and manhattan(new)), new, [*path, move]))
Path("output.txt").write_text(f"{report}nodes_expanded: {len(closed)}\n")
