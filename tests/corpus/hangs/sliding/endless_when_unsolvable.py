from itertools import count

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def neighbours(state):
    i = state.index(0)
    for move, j in (("U", i - 3), ("D", i + 3), ("L", i - 1), ("R", i + 1)):
        if 0 <= j < 9 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield move, tuple(new)


def manhattan(state):
    pairs = [(i, GOAL.index(tile)) for i, tile in enumerate(state) if tile]
    return sum(abs(i // 3 - j // 3) + abs(i % 3 - j % 3) for i, j in pairs)


def probe(state, previous, depth):
    if state == GOAL:
        return []
    if manhattan(state) <= depth:
        for move, new in neighbours(state):
            if new != previous and (rest := probe(new, state, depth - 1)) is not None:
                return [move, *rest]
    return None


def ida_star(start):
    paths = (probe(start, None, depth) for depth in count())
    return next(path for path in paths if path is not None)
