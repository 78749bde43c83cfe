"""It shows each board that it expands, which the goal never is. That is no path, right or wrong."""

from heapq import heappop, heappush

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
EASY = (1, 2, 3, 4, 5, 6, 0, 7, 8)


def misplaced(state):
    return sum(tile not in (0, home) for tile, home in zip(state, GOAL, strict=True))


def a_star(start):
    heap, seen = [(0, 0, start)], set()
    while heap:
        _, depth, state = heappop(heap)
        if state == GOAL:
            print("Found it!")
            return
        if state not in seen:
            seen.add(state)
            print("Expanding this board", *state)
            i = state.index(0)
            for j in (i - 3, i + 3, i - 1, i + 1):
                if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
                    new = list(state)
                    new[i], new[j] = new[j], 0
                    heappush(heap, (depth + 1 + misplaced(new), depth + 1, tuple(new)))


if __name__ == "__main__":
    a_star(EASY)
