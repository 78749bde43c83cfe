"""The ways in which an instance can reach a solver: as an argument, in an object, or a global."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product, starmap
from typing import Any

from compare.harness.probe.calls import PROGRAM
from compare.harness.probe.naming import is_loader
from compare.harness.probe.outline import Definition, Outline, Variable, is_square
from compare.harness.probe.parameters import Filler, Plan
from puzzles.dialect import Dialect

_MOST_CHOICES = 3
"""Of variables, or of classes, that may hold the instance."""
_SET_BY_MAIN = ("{size}", "{width}", "{goal}")
_NUMBERS = ("{size}", "{width}", "{row}", "{column}")
"""An example with such a name is a table, as `rows = "ABCDEFGHI"` is."""


class Planner:
    def __init__(self, outline: Outline, dialect: Dialect[Any], given: Mapping[str, str]) -> None:
        self._outline = outline
        self._dialect = dialect
        self._main = dialect.main
        self._filler = Filler(outline, dialect, given)
        self._role = self._filler.role

    def plans(self, entry: Definition) -> Iterator[Plan]:
        """The likeliest first. Each begins by setting a size or a goal as `main` would."""
        roles = {it: self._role(it) for it in sorted(self._outline.needs(entry))}
        first = [
            _assign(Variable(it), role)
            for it, role in roles.items()
            if role in _SET_BY_MAIN and role
        ]
        return (_then(*first, plan) for plan in self._calls(entry))

    def _calls(self, entry: Definition) -> Iterator[Plan]:
        if entry.kind == "method":
            yield from self._on_objects(entry)
            return
        name = f"it = {entry.name}" if entry.kind == "class" else entry.name
        yield from self._filler.giving(name, entry.parameters)
        yield from _each(self._globals(entry), self._filler.having(name, entry.parameters))
        yield from self._on_made(name, entry)

    def substitutions(self) -> Iterator[Plan]:
        """The file as a script, with the instance in place of the example that it solves."""
        examples = [it for it in self._outline.examples if it.value is not None]
        parts = [(role, it) for it in examples if "{" in (role := self._role(it.name) or "")]
        others = {role: it for role, it in reversed(parts) if role not in (self._main, *_NUMBERS)}
        others = {
            role: it for role, it in others.items() if role != "{goal}" or is_square(it.value)
        }
        is_grid = bool if self._dialect.files else is_square
        named = [it for role, it in parts if role == self._main and is_grid(it.value)]
        grids = [it for it in examples if not self._role(it.name) and is_square(it.value)]
        for example in (named or grids)[:_MOST_CHOICES]:
            # Of two grids with no names to tell by, the second has the second role.
            later = [it for it in grids if examples.index(it) == examples.index(example) + 1]
            seconds = dict(zip(map("{{{}}}".format, self._dialect.roles[1:]), later, strict=False))
            rest = [_assign(variable, role) for role, variable in (seconds | others).items()]
            yield _then(_assign(example, self._main), *rest, Plan(PROGRAM))

    def _on_objects(self, method: Definition) -> Iterator[Plan]:
        giving, having, name = self._filler.giving, self._filler.having, f"it.{method.short_name}"
        fed, bare = giving(name, method.parameters), having(name, method.parameters)
        for maker in (it for it in self._outline.entries if it.name == method.owner):
            head = f"it = {maker.name}"
            empty = having(head, maker.parameters)
            yield from _each(empty, fed)
            yield from _each(giving(head, maker.parameters), bare + fed)
            yield from _each(self._on_made(head, maker), bare)
            yield from _each(empty, self._on_made(name, method))
            yield from _each(empty, self._loaders(maker, method), bare)

    def _on_made(self, name: str, entry: Definition) -> Iterator[Plan]:
        """Its first argument is the instance as one of the file's own classes or parsers has it."""
        needed = [it for it in entry.parameters if not it.optional]
        for maker in self._makers(entry) if entry.parameters else ():
            made = self._filler.giving(maker.name, maker.parameters)
            held = f"its_{self._main[1:-1]}" if entry.kind == "method" else "it"
            firsts = [plan._replace(call=f"{held} = {plan.call}") for plan in made]
            yield from _each(firsts, self._filler.having(name, entry.parameters, held))
            if len(needed) == 2 and not needed[1].type and maker.kind == "class":
                # The goal may be of that class too.
                for part, plan in product(self._dialect.grids[1:], firsts):
                    second = plan.call.replace(self._main, f"{{{part}}}").partition(" = ")[2]
                    steps = [f"its_{part} = {second}", plan.call, f"{name}({held}, its_{part})"]
                    yield plan._replace(call="; ".join(steps))

    def _makers(self, entry: Definition) -> list[Definition]:
        declared = entry.parameters[0].type
        makers = [
            maker
            for maker in self._outline.entries
            if maker.kind == "class" or (maker.kind == "function" and is_loader(maker))
            if maker.parameters and maker.name != entry.name
            if not declared or maker.name in declared
        ]
        return sorted(makers, key=lambda it: self._role(it.name) != self._main)[:_MOST_CHOICES]

    def _loaders(self, maker: Definition, method: Definition) -> Iterator[Plan]:
        """Ways to put the instance into an object that was made without it."""
        for entry in self._outline.entries:
            if entry.owner == maker.name and is_loader(entry):
                yield from self._filler.giving(f"it.{entry.short_name}", entry.parameters)
        declared = [it for it in self._outline.declared if it.name.startswith("it.")]
        used = [Variable(f"it.{it}") for it in sorted(maker.uses & self._outline.reach(method))]
        held = (it for it in declared or used if self._role(it.name) == self._main)
        yield from (_assign(attribute, self._main) for attribute in held)
        yield from self._globals(method)

    def _globals(self, entry: Definition) -> Iterator[Plan]:
        """A goal is left as it is, since tables may have been made from it."""
        reach = self._outline.reach(entry) - {it.short_name for it in self._outline.entries}
        known = self._outline.declared or self._outline.examples
        known = [it for it in known if it.name.rpartition(".")[2] in reach]
        known = [Variable(it.name, it.type) for it in known if not it.name.startswith("it.")]
        in_python = reach & {*self._outline.variables, *self._outline.unset}
        undeclared = [Variable(name) for name in sorted(in_python)]
        roles = {it: self._role(it.name) or "" for it in known + undeclared}
        lists = [_assign(it, role) for it, role in roles.items() if role in self._dialect.synonyms]
        named = [it for it in roles if roles[it] == self._main]
        for grid in (named or [it for it in known if not roles[it]])[:_MOST_CHOICES]:
            yield _then(_assign(grid, self._main), *lists[:1])


def _assign(variable: Variable, part: str) -> Plan:
    return Plan(f"{variable.name} = {part}", ((variable, part),))


def _then(*plans: Plan) -> Plan:
    takers = tuple(taker for plan in plans for taker in plan.takers)
    return Plan("; ".join(plan.call for plan in plans), takers)


def _each(*choices: Iterable[Plan]) -> Iterator[Plan]:
    """One of each, in turn."""
    return starmap(_then, product(*choices))
