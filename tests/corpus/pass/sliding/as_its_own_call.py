"""Nothing but its own call shows what `step` and `tally` are."""

from collections import deque


def slide(state):
    i = state.index(0)
    for move, j in (("U", i - 3), ("D", i + 3), ("L", i - 1), ("R", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def parity(state):
    tiles = [tile for tile in state if tile]
    return sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2


def search(start, step, target, tally):
    if parity(start) != parity(target):
        return None
    queue, seen = deque([(start, "")]), {start}
    while queue:
        state, moves = queue.popleft()
        tally[0] += 1
        if state == target:
            return moves
        for move, child in step(state):
            if child not in seen:
                seen.add(child)
                queue.append((child, moves + move))
    return None


def timed(first, last):
    count = [0]
    return search(first, slide, last, count), count
