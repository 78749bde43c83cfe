"""Its goal is a global that only `prepare` fills, so the search alone can never end."""

from collections import deque

goal = [[0] * 4 for _ in range(4)]


def prepare(text):
    for at, word in enumerate(text.split("|")):
        goal[at // 4][at % 4] = int(word)


def bfs(start):
    queue = deque([(start, "")])
    while True:
        board, moves = queue.popleft()
        if board == goal:
            return moves
        r, c = next((r, c) for r in range(4) for c in range(4) if board[r][c] == 0)
        for move, i, j in (("U", r - 1, c), ("D", r + 1, c), ("L", r, c - 1), ("R", r, c + 1)):
            if 0 <= i < 4 and 0 <= j < 4:
                new = [row[:] for row in board]
                new[r][c], new[i][j] = new[i][j], 0
                queue.append((new, moves + move))
