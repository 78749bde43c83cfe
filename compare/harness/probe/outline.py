"""What a source file offers to be called, in any language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import isqrt
from typing import Any, Literal

Shape = tuple[int, str]
"""How deeply lists are nested, and whether they hold a `number`, a `char` or `text`."""

_NESTING = re.compile(r"\[|\*|\.\.\.|\b(?:vector|Vec|array|deque|\w*List|\w*Set|Collection) ?<")
_LEAVES = {
    "text": r"\b(?:[sS]tring|str)\b",
    "char": r"\b(?:char|Character|rune)\b",
    "number": r"\b(?:u?int\w*|Integer|long|short|byte|unsigned|size_t|ll|[iu](?:[0-9]+|size))\b",
}


@dataclass(frozen=True)
class Variable:
    """A parameter, or a global that may hold the instance."""

    name: str
    type: str = ""
    """As declared, in a language that has types."""
    optional: bool = False
    value: Any = field(default=None, hash=False)
    """The example that the file gives it."""
    hint: str = ""
    """Its annotation in Python, which binds nobody."""
    passed: tuple[str, ...] = ()
    """The settings that the file's own calls give it, as words of a call."""

    def takes(self, value: Any) -> bool:
        if not self.type:
            return True
        declared, (depth, leaf) = shape_of_type(self.type), shape_of(value)
        readings = {"char": [(depth, "char"), (depth, "text")], "text": [(depth + 1, "char")]}
        is_bytes = "]byte" in self.type and leaf == "char" and declared[0] == depth
        return is_bytes or declared in [(depth, leaf), *readings.get(leaf, [])]


@dataclass(frozen=True)
class Definition:
    name: str
    """Such as `solve` or `Solution.solveSudoku`."""
    kind: Literal["function", "method", "class"]
    """A method needs an object. A class's parameters are those of its constructor."""
    parameters: tuple[Variable, ...] = ()
    uses: frozenset[str] = frozenset()
    """The names in its body."""
    sets: frozenset[str] = frozenset()
    """The globals that it assigns or fills, in Python."""
    imported: bool = False
    returns: str = ""
    returned: tuple[str, ...] = ()
    """The words in each of the several values that it returns."""

    @property
    def owner(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass
class Outline:
    entries: list[Definition] = field(default_factory=list)
    examples: list[Variable] = field(default_factory=list)
    """The grids and lists that it writes out."""
    declared: list[Variable] = field(default_factory=list)
    """Its globals, and as `it.NAME` its members, in a language other than Python."""
    variables: dict[str, Any] = field(default_factory=dict)
    """The globals of a Python file, once it is imported."""
    unset: list[str] = field(default_factory=list)
    """Globals that its functions read, and that loading it does not set."""
    aliases: dict[str, str] = field(default_factory=dict)
    calls: list[tuple[str, list[str]]] = field(default_factory=list)
    """Its own, other than recursive ones: a name, and the word or `NAME=word` of each argument.
    The word is empty unless it is a setting: a number, a short text, a function, an empty list."""
    error: str | None = None
    """Why the file could not be imported."""
    left_out: bool = False
    """Importing it passed over what looked like a demonstration."""

    def named(self, name: str) -> list[Definition]:
        """A method may be named without its class."""
        exact = [entry for entry in self.entries if entry.name == name]
        return exact or [entry for entry in self.entries if entry.short_name == name]

    def completed(self) -> "Outline":
        """With its types' aliases resolved, and what its calls pass noted in each parameter."""

        def resolved(variable: Variable) -> Variable:
            declared = variable.type
            for name, meaning in reversed(self.aliases.items()):
                if "struct" not in meaning and len(declared) < 200:
                    declared = re.sub(
                        rf"\b{re.escape(name)}\b", meaning.replace("\\", ""), declared
                    )
            return replace(variable, type=declared)

        entries = [
            replace(it, parameters=tuple(map(resolved, self._as_called(it)))) for it in self.entries
        ]
        return replace(self, entries=entries, declared=list(map(resolved, self.declared)))

    def _as_called(self, entry: Definition) -> Iterator[Variable]:
        names = [it.name for it in entry.parameters]
        passed = [
            tuple(word.split("=")) if "=" in word else (place, word)
            for name, words in self.calls
            if name == entry.short_name
            for place, word in zip(names, words, strict=False)
        ]
        for each in entry.parameters:
            words = [word for name, word in passed if name == each.name]
            yield replace(each, passed=tuple(dict.fromkeys(filter(None, words))))

    def reach(self, entry: Definition) -> set[str]:
        """The names that it uses, itself or through what it calls."""
        names = set(entry.uses)
        while more := {it for e in self.entries if e.short_name in names for it in e.uses} - names:
            names |= more
        return names

    def needs(self, entry: Definition) -> set[str]:
        """The unset globals that it reads, and that some other code has to set first."""
        reach = self.reach(entry)
        own = (it for it in self.entries if it == entry or it.short_name in reach)
        return reach.intersection(self.unset).difference(*(it.sets for it in own))

    def are_one(self, first: Definition, second: Definition) -> bool:
        """Whether either calls the other. Two classes may each have a `solve` of their own."""
        if first.short_name == second.short_name:
            is_used = first.owner in self.reach(second) or second.owner in self.reach(first)
            return is_used or first.name == second.name
        return first.short_name in self.reach(second) or second.short_name in self.reach(first)


def shape_of_type(declared: str) -> Shape:
    leaf = next((name for name, words in _LEAVES.items() if re.search(words, declared)), "other")
    return len(_NESTING.findall(declared.removeprefix("*"))), leaf


def shape_of(value: Any) -> Shape:
    depth, items = 0, [value]
    while items and all(isinstance(item, list | tuple) for item in items):
        depth, items = depth + 1, [inner for item in items for inner in item]
    if all(isinstance(item, str) for item in items):
        return depth, "char" if all(len(item) == 1 for item in items) else "text"
    return depth, "number" if all(isinstance(item, int) for item in items) else "other"


def is_square(value: Any) -> bool:
    """Whether it has as many cells as a square grid. A table of moves seldom has."""
    cells = len(value) if shape_of(value)[0] < 2 else sum(map(len, value))
    return (
        cells >= 9
        and isqrt(cells) ** 2 == cells
        and not (isinstance(value, str) and value.isalpha())
    )
