"""Which of a file's functions are plausibly its solvers. No others are ever called."""

import re
from typing import Any

from compare.harness.probe.outline import Definition, Outline
from puzzles.dialect import Dialect

_SEARCHES = re.compile(
    r"sol[vu]|search|backtrack|back track|dfs|bfs|astar|\bida|ucs\b|greedy|dijkstra|first\b"
    r"|brute|dlx|deepening|climb|anneal|\bbound\b|\bfill\b|\bcomplete\b|\brun\b|\bcall\b|^export(?:s|ed)$|uniform|\bids\b|\bdls\b|\bast\b|loes|lös"
)
_VAGUE = re.compile(r"\b(?:fill|complete|run|call|bound)\b")
_SURE = re.compile(r"branch|crossword|sudoku")
"""Beside a vague word."""
_NOT_SOLVERS = re.compile(
    r"^(?:is|has|can|check|print|show|display|draw|valid\w*|verify|test|gen|generate|create|make"
    r"|random|reconstruct|build|trace|save|write|delete|remove|clear|reset|load|read|parse|input"
    r"|set|count|possible|legal|upload|send|submit|main|time)\b|\b(?:\w*sol[vu]\w*(?:ble|vel|bility)|\w*sbar|solved"
    r"|valid|checker|verifier|validator|tests?|all|files?|gui|benchmark|experiments?"
    r"|neighbou?rs|empty|unique)\b|(?<!with )(?<!using )\b(?:heuristic|distance|cost)$"
)
_PIECEMEAL = re.compile(r"\b(?:step|one|singles?|cell|row|column|box|helper|util|rec\w*|naked)\b")
_LOADERS = re.compile(
    r"^(?:load|set|setup|read|init\w*|from|input|build|prepare|encode|create)\b|\b(?:values|parse)\b"
)
_HEURISTICS = re.compile(r"heur|manh|misplac|hamming|euclid|conflict|^h ?[0-9]?$|out of place")
_KEYS = re.compile(
    r"""(?:== *|case |equals\w*\(|, |in [(\[{])["']([\w*-]{2,16})["']|["']([\w*-]{2,16})["']:"""
)
_MOST_SOLVERS = 8
_MOST_CLASSES = 3


def words_of(name: str) -> str:
    """`Solution.solveSudoku` and `solve_sudoku` are both `solve sudoku`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name.rpartition(".")[2])
    return spaced.lower().strip().replace("a star", "astar")


def is_search(name: str) -> bool:
    words = words_of(name)
    return bool(_SEARCHES.search(words)) and not _NOT_SOLVERS.search(words)


def is_heuristic(name: str) -> bool:
    return _HEURISTICS.search(words_of(name)) is not None


def keys_in(source: str) -> list[str]:
    """The strings that it compares something with, or looks something up by."""
    return list(dict.fromkeys(first or second for first, second in _KEYS.findall(source)))


def algorithms_in(source: str) -> list[str]:
    return list(filter(names_an_algorithm, keys_in(source)))


def names_an_algorithm(text: str) -> bool:
    return is_search(text.replace("*", "star")) and "sol" not in text.lower()


def is_loader(entry: Definition) -> bool:
    return _LOADERS.search(words_of(entry.name)) is not None


def stands_alone(entry: Definition) -> bool:
    """Whether its name is enough to make it a solver, even beside another."""
    words = _VAGUE.sub("", words_of(entry.name))
    is_plain = is_search(entry.name) and bool(_SEARCHES.search(words) or _SURE.search(words))
    return entry.kind != "class" and is_plain and not is_helper(entry)


def is_of_a_window(entry: Definition) -> bool:
    return re.search(r"\b(?:gui|ui|app|window)$", words_of(entry.owner)) is not None


def is_helper(entry: Definition) -> bool:
    is_private = entry.short_name.startswith("_") and entry.short_name != "__call__"
    return is_private or _PIECEMEAL.search(words_of(entry.name)) is not None


def likely_solvers(
    outline: Outline, dialect: Dialect[Any]
) -> tuple[list[Definition], list[Definition]]:
    """The outermost searches, which do all that their author meant; and then the others."""
    own = [it for it in outline.entries if not it.imported]
    fit = [it for it in own if not _NOT_SOLVERS.search(words_of(it.name))]
    named = [it for it in fit if is_search(it.name) or re.search(dialect.names, words_of(it.name))]
    classes = [it for it in named if it.kind == "class"]
    found = [it for it in named if it not in classes]
    found = found or [it for it in fit if _looks_like_one(it, outline, dialect)]
    reach = {entry: outline.reach(entry) for entry in found}

    def rank(entry: Definition) -> tuple[bool, int, bool]:
        others = (it for it in found if it.short_name != entry.short_name)
        callers = sum(entry.short_name in reach[other] for other in others)
        searches = any(map(is_search, {entry.short_name} | reach[entry]))
        return not searches, callers, not stands_alone(entry)

    ranked = sorted(found, key=rank)[:_MOST_SOLVERS]
    outer = [it for it in ranked if rank(it)[:2] == (rank(ranked[0])[0], 0) and not is_helper(it)]
    outer = [entry for entry in outer if entry in named]
    return outer, [*(it for it in ranked if it not in outer), *classes[:_MOST_CLASSES]]


def borrowed(outline: Outline) -> list[Definition]:
    """The outermost searches that it imports from the files beside it."""
    found = [it for it in outline.entries if it.imported and stands_alone(it)]
    inner = {name for it in found for name in outline.reach(it) - {it.short_name}}
    return [it for it in found if it.short_name not in inner][:_MOST_SOLVERS]


def _looks_like_one(entry: Definition, outline: Outline, dialect: Dialect[Any]) -> bool:
    """Where no name tells, it is or leads to a recursion, or takes the instance to helpers."""
    reach = outline.reach(entry)
    called = [it for it in outline.entries if it.short_name in reach]
    takes_it = [dialect.role(it.name.lower()) for it in entry.parameters[:1]] == [dialect.main]
    recurs = any(it.short_name in it.uses for it in called)
    is_alone = len(outline.entries) == 1
    return entry.kind != "class" and (recurs or (takes_it and (bool(called) or is_alone)))
