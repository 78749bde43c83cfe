"""Backtracking, a row at a time. A given row has only one column to try."""


def solve(n, given):
    fixed = dict(given)

    def extend(queens):
        row = len(queens)
        if row == n:
            return queens
        for column in [fixed[row]] if row in fixed else range(n):
            safe = all(abs(column - other) not in (0, row - at) for at, other in enumerate(queens))
            if safe and (whole := extend([*queens, column])):
                return whole
        return None

    return extend([])
