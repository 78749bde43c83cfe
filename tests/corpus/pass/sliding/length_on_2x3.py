from collections import deque


def neighbours(state):
    i = state.index(0)
    for j in (i - 3, i + 3, i - 1, i + 1):
        if 0 <= j < 6 and (j // 3 == i // 3 or j % 3 == i % 3):
            new = list(state)
            new[i], new[j] = new[j], 0
            yield tuple(new)


class Solution:
    def slidingPuzzle(self, board):
        start = (*board[0], *board[1])
        queue, depth = deque([start]), {start: 0}
        while queue:
            state = queue.popleft()
            if state == (1, 2, 3, 4, 5, 0):
                return depth[state]
            for new in neighbours(state):
                if new not in depth:
                    depth[new] = depth[state] + 1
                    queue.append(new)
        return -1
