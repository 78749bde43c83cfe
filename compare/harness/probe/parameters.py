"""What to pass for each parameter of a solver, going by its name and then its place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from compare.harness.probe.naming import algorithms_in, is_heuristic, keys_in, names_an_algorithm
from compare.harness.probe.outline import Definition, Outline, Variable
from puzzles.dialect import Dialect
from puzzles.errors import InputError, excerpt

_OF_ANY_PUZZLE = (
    (r"\w*max\w*(?:depth|iter|step|node|move|state|expan)\w*|\w*limit", "1000000"),
    (r"\w*col\w*sizes?", "{widths}"),
    (r"n|\w*size|dim\w*|side|len\w*|height|rows|n_?rows|num_?rows", "{size}"),
    (r"m|width|cols|columns|n_?cols|num_?cols", "{width}"),
    (r"verbose|vis|visual\w*|debug|show\w*|display|animate|trace", "0"),
)
_OF_A_FIRST_NODE = (
    (r"parent\w*|prev\w*|(?:last_)?(?:move|action|direction|operator)", "None"),
    (r"depth|level|\w*cost|g|gval|g_?score|moves|steps", "0"),
)
_CHOICE = re.compile(r"h|h_?f\w*|\w*heur\w*|\w*(?:method|algo\w*|strategy)|mode|\w*choice|\w*type")
_WRITTEN = re.compile("out|save|sol|result|log|dest|image")
"""In the name of a file that a solver would overwrite."""
_NO_ESTIMATE = "no_estimate"
_GUESSES = ("{size}", "0")
"""For a parameter of which nothing is known."""
_MOST_CHOICES = 6
_MOST_WAYS = 3


class Plan(NamedTuple):
    call: str
    takers: tuple[tuple[Variable, str], ...] = ()
    """Each parameter or variable, and the part that it is given."""


class Filler:
    def __init__(self, outline: Outline, dialect: Dialect[Any], given: Mapping[str, str]) -> None:
        """`given` are words for some parameters, by their names."""
        self._given = given
        self._outline = outline
        self._dialect = dialect

    def role(self, name: str) -> str | None:
        if name in self._given:
            return self._given[name]
        name = name.rpartition(".")[2].lower()
        return _first_match(_OF_ANY_PUZZLE, name) or self._dialect.role(name)

    def giving(self, name: str, parameters: Sequence[Variable]) -> list[Plan]:
        """Calls that pass the instance."""
        main = self._dialect.main
        needed = [it for it in parameters if not it.optional] or list(parameters[:1])
        roles = [self.role(parameter.name) for parameter in needed]
        if roles.count(main) > 1:
            roles = [None if role == main else role for role in roles]
        if roles and main not in roles and None not in roles:
            roles[0] = None
        plans = self._calls(name, [], parameters, needed, roles, self._dialect.roles)
        return [plan for plan in plans if main in plan.call]

    def having(self, name: str, parameters: Sequence[Variable], *first: str) -> list[Plan]:
        """Calls of a solver that has the instance already, or gets it as its `first` argument."""
        needed = [it for it in parameters[len(first) :] if not it.optional]
        roles = [self.role(parameter.name) for parameter in needed]
        if self._dialect.main in roles:
            return []
        return list(self._calls(name, first, parameters, needed, roles, self._dialect.roles[1:]))

    def _calls(
        self,
        name: str,
        first: Sequence[str],
        parameters: Sequence[Variable],
        needed: list[Variable],
        roles: list[str | None],
        parts: Sequence[str],
    ) -> Iterator[Plan]:
        free = [role for part in parts if (role := f"{{{part}}}") not in roles]
        choices = [self._choices(*pair, free) for pair in zip(needed, roles, strict=True)]
        optional = (it.name for it in parameters if it not in needed and it.name in self._given)
        keywords = [f"{key}={self._given[key]}" for key in optional]
        for words in islice(product(*choices), _MOST_WAYS):
            takers = tuple(pair for pair in zip(needed, words, strict=True) if "{" in pair[1])
            yield Plan(f"{name}({', '.join([*first, *words, *keywords])})", takers)

    def _choices(self, parameter: Variable, role: str | None, free: list[str]) -> list[str]:
        """One whose name says nothing takes what its own file passes it, or else the next part
        that is `free`."""
        name = parameter.name.lower()
        if role and parameter.name in self._given:
            return [role]
        if "[]" not in parameter.passed and re.search("file|path$", name):
            is_read = not _WRITTEN.search(name) and (role or self._dialect.main in free)
            return [f"@{role or free.pop(0)}"] if is_read else []
        if self._dialect.main not in free:
            role = (not parameter.type and _first_match(_OF_A_FIRST_NODE, name)) or role
            role = role or next(iter(parameter.passed), None)
        role = role or (free.pop(0) if free else None)
        if role is None:
            return list(_GUESSES) if parameter.takes(0) else []
        own_size = parameter.passed[:1] if role == "{size}" else ()
        return [role, *self._dialect.synonyms.get(role, own_size)]


def is_guessed(word: str, parameter: Variable, dialect: Dialect[Any], source: str) -> bool:
    """Whether this is a part or a number that the parameter's name does not ask for, or a text
    that it is not known to take."""
    if word[0] == "'":
        return (
            word[1:-1] not in compared_with(parameter.name, source) and word not in parameter.passed
        )
    name = parameter.name.lower()
    role = _first_match(_OF_ANY_PUZZLE + _OF_A_FIRST_NODE, name) or dialect.role(name)
    is_number = word in _GUESSES or (word.isdecimal() and word in parameter.passed)
    return (word[1:-1] in dialect.roles or is_number) and not (role or _CHOICE.fullmatch(name))


def choices_of(
    entry: Definition, outline: Outline, source: str, keywords: Mapping[str, str]
) -> Iterator[tuple[dict[str, str], dict[str, str]]]:
    """Each heuristic or algorithm that it can be given: as a user would type it, and as words.

    The user's own `keywords` are in each.
    """
    makers = [it for it in outline.entries if it.name == entry.owner and entry.kind == "method"]
    parameters = [it for called in (*makers, entry) for it in called.parameters]
    names = [it.name for it in parameters]
    if unknown := sorted(keywords.keys() - set(names)):
        cause = f"{entry.name} has no parameter {excerpt(unknown[0])}; it has {', '.join(names)}"
        raise InputError(cause)
    options = {key: [value] for key, value in keywords.items()}
    for each in parameters[1:] if entry.kind == "function" else parameters:
        if each.name not in options and (found := _options(each, entry, outline, source)):
            options[each.name] = found
    for chosen in islice(product(*options.values()), _MOST_CHOICES):
        typed = dict(zip(options, chosen, strict=True))
        yield typed, {key: _as_taken(key, it, outline, source) for key, it in typed.items()}


def _as_taken(name: str, value: str, outline: Outline, source: str) -> str:
    """A function's name may as well be the text that picks it."""
    is_key = value in keys_in(source) and not _is_called(name, source)
    is_text = is_key or value in compared_with(name, source)
    return as_word(value, Outline() if is_text else outline)


def _is_called(name: str, source: str) -> bool:
    return re.search(rf"\b{re.escape(name)}\(", source) is not None


def compared_with(name: str, source: str) -> list[str]:
    comparing = rf"\b{re.escape(name)}(?:\.\w+\(\))? *(?:==+|\.equals\() *"
    value = r"""(?:["']([\w *-]+)["']|([0-9])\b)"""
    found = re.findall(comparing + value, source)
    for cases in re.findall(rf"\b(?:switch|match) *\(?{re.escape(name)}\b([^\0]{{,2000}})", source):
        found += re.findall(f"case +{value}", cases.partition("switch")[0])
    return list(dict.fromkeys(text or number for text, number in found))


def _options(parameter: Variable, entry: Definition, outline: Outline, source: str) -> list[str]:
    """The values that it is compared with; or else the heuristics, or algorithms, of its file."""
    if not _CHOICE.fullmatch(parameter.name.lower()):
        texts = [it[1:-1] for it in parameter.passed if it[0] == "'" and not parameter.optional]
        named = texts or [it for it in parameter.passed if outline.named(it)]
        return named if named[1:] else []
    if compared := compared_with(parameter.name, source):
        others = algorithms_in(source) if names_an_algorithm(compared[0]) else []
        return compared + [it for it in others if it.lower() not in map(str.lower, compared)]
    functions = [it for it in outline.entries if it.kind == "function" and it.parameters]
    heuristics = [it for it in functions if is_heuristic(it.name) and it != entry]
    is_called = _is_called(parameter.name, source)
    is_named = re.match("h|.*heur", parameter.name)
    is_one = (is_called or is_named) and not parameter.type
    named = [it.name for it in heuristics] if is_one else []
    if is_called and is_named and not (named or parameter.optional):
        named = [it for it in parameter.passed if outline.named(it)] or [_NO_ESTIMATE]
    return named or ([] if parameter.optional else algorithms_in(source))


def as_word(typed: str, outline: Outline) -> str:
    """A number, a function of the file, or else a string."""
    is_name = typed == _NO_ESTIMATE or any(entry.name == typed for entry in outline.entries)
    if is_name or re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?|True|False|None", typed):
        return typed
    if re.search(r"['\\;<]", typed):
        raise InputError(f"{excerpt(typed)} cannot be passed as a keyword; pass it in an adapter")
    return f"'{typed}'"


def _first_match(table: Sequence[tuple[str, str]], name: str) -> str | None:
    return next((word for pattern, word in table if re.fullmatch(pattern, name)), None)
