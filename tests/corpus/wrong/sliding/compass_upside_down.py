from collections import deque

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


LETTERS = {"up": "S", "down": "S", "left": "W", "right": "E"}


def bfs(start):
    paths, queue = {start: ""}, deque([] if is_odd(start) else [start])
    while queue:
        state = queue.popleft()
        if state == GOAL:
            return len(paths[state]), paths[state]
        for move, new in neighbours(state):
            if new not in paths:
                paths[new] = paths[state] + LETTERS[move]
                queue.append(new)
    return None
