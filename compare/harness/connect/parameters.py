"""What to pass for each parameter of a solver, going by its name and then its place."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from compare.harness.connect.outline import Outline, Variable
from puzzles.customs import Customs

_OF_ANY_PUZZLE = (
    (r"\w*col\w*sizes?", "{widths}"),
    (r"n|\w*size|dim\w*|side|len\w*|height|rows|n_?rows|num_?rows", "{size}"),
    (r"m|width|cols|columns|n_?cols|num_?cols", "{width}"),
    (r"verbose|vis|visual\w*|debug|show\w*|display|animate|trace", "0"),
)
_OF_A_FIRST_NODE = (
    (r"parent\w*|prev\w*|(?:last_)?(?:move|action|direction|operator)", "None"),
    (r"depth|level|\w*cost|g|gval|g_?score|moves|steps", "0"),
)
_HEURISTIC = re.compile(r"h|h_?f\w*|\w*heur\w*|method")
_MOST_WAYS = 3


class Plan(NamedTuple):
    call: str
    takers: tuple[tuple[Variable, str], ...] = ()
    """Each parameter or variable, and the part that it is given."""


class Filler:
    def __init__(self, outline: Outline, customs: Customs[Any]) -> None:
        self._outline = outline
        self._customs = customs

    def role(self, name: str) -> str | None:
        name = name.rpartition(".")[2].lower()
        return _first_match(_OF_ANY_PUZZLE, name) or self._customs.role(name)

    def giving(self, name: str, parameters: Sequence[Variable]) -> list[Plan]:
        """Calls that pass the instance."""
        main = self._customs.main
        needed = [it for it in parameters if not it.optional] or list(parameters[:1])
        roles = [self.role(parameter.name) for parameter in needed]
        if roles.count(main) > 1:
            roles = [None if role == main else role for role in roles]
        if roles and main not in roles and None not in roles:
            roles[0] = None
        plans = self._calls(name, [], needed, roles, self._customs.roles)
        return [plan for plan in plans if main in plan.call]

    def having(self, name: str, parameters: Sequence[Variable], *first: str) -> list[Plan]:
        """Calls of a solver that has the instance already, or gets it as its `first` argument."""
        needed = [it for it in parameters[len(first) :] if not it.optional]
        roles = [self.role(parameter.name) for parameter in needed]
        if self._customs.main in roles:
            return []
        return list(self._calls(name, first, needed, roles, self._customs.roles[1:]))

    def _calls(
        self,
        name: str,
        first: Sequence[str],
        needed: list[Variable],
        roles: list[str | None],
        parts: Sequence[str],
    ) -> Iterator[Plan]:
        free = [role for part in parts if (role := f"{{{part}}}") not in roles]
        choices = [self._choices(*pair, free) for pair in zip(needed, roles, strict=True)]
        for words in islice(product(*choices), _MOST_WAYS):
            takers = tuple(pair for pair in zip(needed, words, strict=True) if "{" in pair[1])
            yield Plan(f"{name}({', '.join([*first, *words])})", takers)

    def _choices(self, parameter: Variable, role: str | None, free: list[str]) -> list[str]:
        """One whose name says nothing takes the next part that is `free`."""
        name = parameter.name.lower()
        if re.search("file|path$", name):
            return []
        if not role and _HEURISTIC.fullmatch(name):
            functions = (it.name for it in self._outline.entries if it.kind == "function")
            return [it for it in functions if re.search("manh|heur", it.lower())][:1]
        if self._customs.main not in free and not parameter.type:
            role = _first_match(_OF_A_FIRST_NODE, name) or role
        role = role or (free.pop(0) if free else None)
        return [role, *self._customs.synonyms.get(role, ())] if role else []


def _first_match(table: Sequence[tuple[str, str]], name: str) -> str | None:
    return next((word for pattern, word in table if re.fullmatch(pattern, name)), None)
