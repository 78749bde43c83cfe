from collections import deque

GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def solve(start):
    queue, seen = deque([(tuple(start), [tuple(start)])]), {tuple(start)}
    while queue:
        board, path = queue.popleft()
        if board == GOAL:
            return path
        at = board.index(0)
        for _, to in (("up", at - 3), ("down", at + 3), ("left", at - 1), ("right", at + 1)):
            if 0 <= to < 9 and (to // 3 == at // 3 or to % 3 == at % 3):
                after = list(board)
                after[at], after[to] = after[to], 0
                if (after := tuple(after)) not in seen:
                    seen.add(after)
                    queue.append((after, [*path, after]))
    return None
