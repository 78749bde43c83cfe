"""Breadth-first search on flat tuples, to any goal. It returns the blank's moves."""

from collections import deque


def neighbours(state):
    blank = state.index(0)
    row, col = blank // 3, blank % 3
    steps = []
    if row > 0:
        steps.append(("U", blank - 3))
    if row < 2:
        steps.append(("D", blank + 3))
    if col > 0:
        steps.append(("L", blank - 1))
    if col < 2:
        steps.append(("R", blank + 1))
    for move, target in steps:
        tiles = list(state)
        tiles[blank] = tiles[target]
        tiles[target] = 0
        yield move, tuple(tiles)


def inversions(state):
    total = 0
    for i in range(9):
        for j in range(i + 1, 9):
            if state[j] != 0 and state[i] > state[j]:
                total += 1
    return total


def moves_to(state, parents):
    moves = []
    while parents[state] is not None:
        state, move = parents[state]
        moves.append(move)
    moves.reverse()
    return moves


def bfs(start, goal):
    if inversions(start) % 2 != inversions(goal) % 2:
        return None
    parents = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        if state == goal:
            return moves_to(state, parents)
        for move, child in neighbours(state):
            if child not in parents:
                parents[child] = (state, move)
                queue.append(child)
    return None
