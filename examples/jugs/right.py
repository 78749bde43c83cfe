"""Breadth-first search."""

from collections import deque

from jugs import MOVES, after


def solve(jugs, target):
    plans, queue = {(0, 0): []}, deque([(0, 0)])
    while queue:
        litres = queue.popleft()
        if target in litres:
            return plans[litres]
        for move in MOVES:
            if (then := after(jugs, *litres, move)) not in plans:
                plans[then] = [*plans[litres], move]
                queue.append(then)
    return None
