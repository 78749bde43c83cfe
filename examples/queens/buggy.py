"""Puts the given queens on the board first, and never asks whether they attack each other."""


def solve(n, given):
    board = dict(given)

    def place(rows):
        if not rows:
            return True
        row, *rest = rows
        for column in range(n):
            if all(abs(column - other) not in (0, abs(row - at)) for at, other in board.items()):
                board[row] = column
                if place(rest):
                    return True
                del board[row]
        return False

    free = [row for row in range(n) if row not in board]
    return [board[row] for row in range(n)] if place(free) else None
