"""Gets each cage's sum right, but lets a cage that bends round a corner repeat a digit."""

from right import search


def candidates(n, total, length, placed):
    left, others = total - sum(placed), length - len(placed) - 1
    return {digit for digit in range(1, n + 1) if others <= left - digit <= others * n}


def solve(n, cages):
    return search(n, cages, candidates)
