"""Telling which of an assignment's algorithms a student's function is, by its name."""

import re
from collections.abc import Sequence

_KNOWN = {
    "ida*": r"idastar|\bida\b|iterativedeepeningastar",
    "iterative deepening": r"iddfs|\bids\b|iterativedeepening",
    "bidirectional": r"bidirectional|\bbi ?bfs",
    "greedy": r"greedy|gbfs|bestfirst",
    "a*": r"astar|\bast\b",
    "uniform cost": r"\bucs\b|uniformcost|dijkstra",
    "depth-limited": r"\bdls\b|depthlimited",
    "breadth-first": r"bfs|breadthfirst",
    "depth-first": r"dfs|depthfirst",
}
"""The first that fits a name is its algorithm, so `ida_star` is not also A*."""


def words_of(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("*", " star ")
    return re.findall(r"[^\W_]+", spaced.casefold())


def known_as(name: str) -> str | None:
    """The textbook algorithm that this is a name for."""
    words = words_of(name)
    forms = f"{' '.join(words)}|{''.join(words)}"
    return next((known for known, pattern in _KNOWN.items() if re.search(pattern, forms)), None)


def likeness(function: str, names: Sequence[str]) -> int:
    """Above 0 if one of the names fits. A longer one is the better fit: `a_star_misplaced`."""
    words, known = words_of(function), known_as(function)
    runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}

    def fit(name: str) -> int:
        joined, its = "".join(words_of(name)), known_as(name)
        if its and its != known:
            return 0
        if joined in runs:
            return 1 + len(joined)
        if its is None:
            return 0
        # Its other words, such as a heuristic's name, must be the function's too.
        rest = re.sub(f"{_KNOWN[its]}|search", "", joined)
        return 1 + len(rest) if rest in {"", *runs} else 0

    return max(map(fit, names), default=0)
