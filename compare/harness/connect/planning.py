"""From a file's outline to the calls worth trying. Only what is plausibly a solver is called."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from compare.harness.connect.calls import PROGRAM
from compare.harness.connect.outline import Entry, Outline, Variable, is_square
from puzzles.customs import Customs

_SEARCHES = re.compile(
    r"sol[vu]|search|backtrack|back_track|dfs|bfs|a_?star|\bida|iddfs|ucs\b|greedy|dijkstra|first\b"
    r"|brute|dlx|deepening|\bfill\b|\bcomplete\b|\brun\b|\bcall\b|loes|lös"
)
_NOT_SOLVERS = re.compile(
    r"^(?:is|has|can|check|print|show|display|draw|valid\w*|verify|test|gen\w*|create|make|random"
    r"|reconstruct|build|trace|save|write|delete|remove|clear|reset|load|read|parse|input|set|count"
    r"|possible|legal|upload|send|submit|main|time)\b|\b(?:solvable|solved|solvability|valid|tests?"
    r"|all|file|files|gui|benchmark|neighbou?rs|empty)\b"
)
_PIECEMEAL = re.compile(r"\b(?:step|one|singles?|cell|row|column|box|helper|util|rec\w*|naked)\b")
_LOADERS = re.compile(r"^(?:load|set|read|parse|init\w*|from|input)\b|\b(?:values|parse)\b")
_SIZES = (
    (r"\w*col\w*sizes?", "{widths}"),
    (r"n|\w*size|dim\w*|side|len\w*|height|rows|n_?rows|num_?rows", "{size}"),
    (r"m|width|cols|columns|n_?cols|num_?cols", "{width}"),
)
_AT_THE_START = (
    (r"parent\w*|prev\w*|(?:last_)?(?:move|action|direction|operator)", "None"),
    (r"depth|level|\w*cost|g|gval|g_?score|moves|steps", "0"),
)
"""What the first node of a search has."""
_MOST_SOLVERS = 8
_MOST_CHOICES = 3


class Plan(NamedTuple):
    call: str
    takers: tuple[tuple[Variable, str], ...] = ()
    """Each parameter or variable, and the part that it is given."""


def words_of(name: str) -> str:
    """`solveSudoku` and `solve_sudoku` are both `solve sudoku`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower().strip()
    return spaced.replace("a star", "astar")


def is_search(name: str) -> bool:
    words = words_of(name.rpartition(".")[2])
    return bool(_SEARCHES.search(words)) and not _NOT_SOLVERS.search(words)


def stands_alone(entry: Entry) -> bool:
    """Whether its name is enough to make it a solver, even beside another."""
    is_part = _PIECEMEAL.search(words_of(entry.short_name))
    return entry.kind != "class" and is_search(entry.name) and not is_part


class Planner:
    def __init__(self, outline: Outline, customs: Customs[Any]) -> None:
        self._outline = outline
        self._customs = customs
        self._main = f"{{{customs.roles[0]}}}"

    def solvers(self) -> tuple[list[Entry], list[Entry]]:
        """The outermost searches, which do all that their author meant; and then the others."""
        own = [entry for entry in self._outline.entries if not entry.imported]
        fit = [entry for entry in own if not _NOT_SOLVERS.search(words_of(entry.short_name))]
        named = [it for it in fit if self._is_named(it) and it.kind != "class"]
        found = named or [entry for entry in fit if self._looks_like_one(entry)]
        reach = {entry: self._outline.reach(entry) for entry in found}

        def rank(entry: Entry) -> tuple[bool, int, bool]:
            others = (it for it in found if it.short_name != entry.short_name)
            callers = sum(entry.short_name in reach[other] for other in others)
            searches = any(map(is_search, {entry.short_name} | reach[entry]))
            return not searches, callers, not stands_alone(entry)

        ranked = sorted(found, key=rank)[:_MOST_SOLVERS]
        outer = [entry for entry in ranked if rank(entry)[:2] == (False, 0)]
        classes = [entry for entry in fit if entry.kind == "class" and self._is_named(entry)]
        return outer, [*ranked[len(outer) :], *classes[:_MOST_CHOICES]]

    def _is_named(self, entry: Entry) -> bool:
        is_topical = re.search(self._customs.names, words_of(entry.short_name))
        return is_search(entry.name) or is_topical is not None

    def _looks_like_one(self, entry: Entry) -> bool:
        """Where no name tells, it is or leads to a recursion, or takes the instance to helpers."""
        reach = self._outline.reach(entry)
        called = [it for it in self._outline.entries if it.short_name in reach]
        takes_it = [self._role(it.name) for it in entry.parameters[:1]] == [self._main]
        recurs = any(it.short_name in it.uses for it in called)
        is_alone = len(self._outline.entries) == 1
        return entry.kind != "class" and (recurs or (takes_it and (bool(called) or is_alone)))

    def plans(self, entry: Entry) -> Iterator[Plan]:
        if entry.kind == "method":
            yield from self._on_objects(entry)
            return
        target = "it = " if entry.kind == "class" else ""
        for last in self._calls(target + entry.name, entry.parameters):
            if self._main in last.call:
                yield last
        for last in self._calls(target + entry.name, entry.parameters, given=True):
            yield from (_then(first, last) for first in self._globals(entry))
        yield from self._on_made(target + entry.name, entry)

    def substitutions(self) -> Iterator[Plan]:
        """The file as a script, with the instance in place of the example that it solves."""
        examples = [it for it in self._outline.examples if it.value is not None]
        others: dict[str, Variable] = {}
        for example in examples:
            if (role := self._role(example.name)) not in (None, self._main) and "{" in str(role):
                others.setdefault(str(role), example)
        named = [it for it in examples if self._role(it.name) == self._main]
        grids = [it for it in examples if not self._role(it.name) and is_square(it.value)]
        for example in (named or grids)[:_MOST_CHOICES]:
            # Of two grids with no names to tell by, the second has the second role.
            later = [it for it in grids if examples.index(it) == examples.index(example) + 1]
            seconds = dict(zip(map("{{{}}}".format, self._customs.roles[1:]), later, strict=False))
            rest = [_assign(variable, role) for role, variable in (seconds | others).items()]
            yield _then(_assign(example, self._main), *rest, Plan(PROGRAM))

    def _on_objects(self, method: Entry) -> Iterator[Plan]:
        name = f"it.{method.short_name}"
        fed = [it for it in self._calls(name, method.parameters) if self._main in it.call]
        bare = list(self._calls(name, method.parameters, given=True))
        for maker in (it for it in self._outline.entries if it.name == method.owner):
            head = f"it = {maker.name}"
            empty = list(self._calls(head, maker.parameters, given=True))
            full = [it for it in self._calls(head, maker.parameters) if self._main in it.call]
            yield from (_then(*pair) for pair in product(empty, fed))
            yield from (_then(*pair) for pair in product(full, bare + fed))
            yield from (_then(*pair) for pair in product(self._on_made(head, maker), bare))
            yield from (_then(*it) for it in product(empty, self._loaders(maker, method), bare))

    def _on_made(self, name: str, entry: Entry) -> Iterator[Plan]:
        """Its first argument is the instance as one of the file's own classes or parsers has it."""
        if not entry.parameters:
            return
        declared = entry.parameters[0].type
        makers = [
            maker
            for maker in self._outline.entries
            if maker.name != entry.name
            and maker.parameters
            and (not declared or maker.name in declared)
            if maker.kind == "class"
            or (maker.kind == "function" and _LOADERS.search(words_of(maker.short_name)))
        ]
        makers.sort(key=lambda maker: self._role(maker.short_name) != self._main)
        for maker in makers[:_MOST_CHOICES]:
            firsts = self._calls(f"it = {maker.name}", maker.parameters)
            lasts = self._calls(name, entry.parameters[1:], given=True, first="it")
            yield from (_then(*it) for it in product(firsts, lasts) if self._main in it[0].call)
            yield from self._on_two_made(name, entry, maker)

    def _on_two_made(self, name: str, entry: Entry, maker: Entry) -> Iterator[Plan]:
        """Its second argument, the goal, is of that class too."""
        needed = [it for it in entry.parameters if not it.optional]
        if len(needed) == 2 and not needed[1].type and maker.kind == "class":
            for second, first in product(
                self._customs.grids[1:], self._calls(maker.name, maker.parameters)
            ):
                made = first.call.replace(self._main, f"{{{second}}}")
                yield Plan(
                    f"its_{second} = {made}; it = {first.call}; {name}(it, its_{second})",
                    first.takers,
                )

    def _loaders(self, maker: Entry, method: Entry) -> Iterator[Plan]:
        """Ways to put the instance into an object that was made without it."""
        for entry in self._outline.entries:
            if entry.owner == maker.name and _LOADERS.search(words_of(entry.short_name)):
                plans = self._calls(f"it.{entry.short_name}", entry.parameters)
                yield from (plan for plan in plans if self._main in plan.call)
        fields = [it for it in self._outline.examples if it.name.startswith("it.")]
        used = maker.uses & self._outline.reach(method)
        fields = fields or [Variable(f"it.{name}") for name in sorted(used)]
        yield from (_assign(it, self._main) for it in fields if self._role(it.name) == self._main)
        yield from self._globals(method)

    def _globals(self, entry: Entry) -> Iterator[Plan]:
        """A goal is left as it is, since tables may have been made from it."""
        reach = self._outline.reach(entry) - {it.short_name for it in self._outline.entries}
        known = [it for it in self._outline.examples if it.name.rpartition(".")[2] in reach]
        known = [Variable(it.name, it.type) for it in known if not it.name.startswith("it.")]
        is_typed = any(it.type for it in known) or bool(entry.returns)
        held = known + [Variable(name) for name in sorted(reach) if not is_typed]
        roles = {it: self._role(it.name) for it in held}
        lists = [_assign(it, role) for it, role in roles.items() if role in self._customs.synonyms]
        grids = [it for it in roles if roles[it] == self._main] or [
            it for it in known if not roles[it]
        ]
        for grid in grids[:_MOST_CHOICES]:
            yield _then(_assign(grid, self._main), *lists[:1])

    def _calls(
        self, name: str, parameters: Sequence[Variable], given: bool = False, first: str = ""
    ) -> Iterator[Plan]:
        """`given` if the solver has the instance's main part already."""
        free = [f"{{{role}}}" for role in self._customs.roles[given:]]
        needed = [it for it in parameters if not it.optional]
        needed = needed or ([] if given else list(parameters[:1]))
        roles = [self._role(parameter.name) for parameter in needed]
        if given and self._main in roles:
            return
        if roles.count(self._main) > 1:
            roles = [None if role == self._main else role for role in roles]
        if not given and self._main not in roles and None not in roles and roles:
            roles[0] = None
        free = [role for role in free if role not in roles]
        choices = [
            self._choices(parameter, role, free)
            for parameter, role in zip(needed, roles, strict=True)
        ]
        for words in islice(product(*choices), _MOST_CHOICES):
            takers = tuple(pair for pair in zip(needed, words, strict=True) if "{" in pair[1])
            yield Plan(f"{name}({', '.join(filter(None, [first, *words]))})", takers)

    def _choices(self, parameter: Variable, role: str | None, free: list[str]) -> list[str]:
        if not role and re.fullmatch(r"h|h_?f\w*|\w*heur\w*|method", parameter.name.lower()):
            functions = (it.name for it in self._outline.entries if it.kind == "function")
            return [it for it in functions if re.search("manh|heur", it.lower())][:1]
        if re.search("file|path$", parameter.name.lower()):
            return []
        blank = (
            it for pattern, it in _AT_THE_START if re.fullmatch(pattern, parameter.name.lower())
        )
        if self._main not in free and not parameter.type and (start := next(blank, None)):
            return [start]
        role = role or (free.pop(0) if free else None)
        return [role, *self._customs.synonyms.get(role, ())] if role else []

    def _role(self, name: str) -> str | None:
        name = name.rpartition(".")[2].lower()
        sizes = (role for pattern, role in _SIZES if re.fullmatch(pattern, name))
        return next(sizes, None) or self._customs.role(name)


def _assign(variable: Variable, part: str | None) -> Plan:
    return Plan(f"{variable.name} = {part}", ((variable, str(part)),))


def _then(*plans: Plan) -> Plan:
    takers = tuple(taker for plan in plans for taker in plan.takers)
    return Plan("; ".join(plan.call for plan in plans), takers)
