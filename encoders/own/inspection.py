"""A user's model taken apart: which line made each constraint, and what each line forbids."""

import linecache
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import product
from math import prod
from pathlib import Path
from types import FrameType
from typing import Any

from ortools.sat.python import cp_model, cp_model_helper

from encoders.own.cpsat import new_solver, visit_all
from encoders.own.template import Template
from puzzles.errors import InputError
from puzzles.files import shown_path
from puzzles.own.code import Code
from puzzles.own.rules import LiveRules
from puzzles.own.search import MOST_GUESSES
from puzzles.record import CodeLine
from puzzles.solving import Outcome
from puzzles.tolerance import at_most

_MOST_STEPS = 50_000
"""Lines that `model` may run. A larger model is left alone."""
_WORK = 0.02
"""For each solve, in CP-SAT's deterministic seconds."""
_WORK_TO_LIST = 0.5
_MOST_LINES = 12
_WIDE = 10_000
_FAR = 2**60
"""A bound beyond this stands for none."""

Place = tuple[str, int]
Change = Callable[[cp_model.CpModel], None]


def inspect(code: Code, instance: str) -> "Inspection | None":
    """A mistake in the model is for the solver `cpsat` to report."""
    with suppress(InputError):
        inspection = Inspection(code, instance)
        if inspection.is_sound:
            return inspection
    return None


class _Tracer:
    """Notes the user's line that was running whenever the model grew."""

    def __init__(self, model: cp_model.CpModel, folder: Path) -> None:
        self._model, self._folder = model, str(folder)
        self._steps = 0
        self.place: Place = ("", 0)
        self.constraints: list[Place] = []
        self.variables: list[Place] = []
        self.objective: Place | None = None

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self._is_users(frame):
            return None
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise InputError("the model is too large to take apart")
        proto = self._model.proto
        self.constraints += [self.place] * (len(proto.constraints) - len(self.constraints))
        self.variables += [self.place] * (len(proto.variables) - len(self.variables))
        if self.objective is None and self._model.has_objective():
            self.objective = self.place
        caller = frame.f_back if event == "return" else None
        while caller and not self._is_users(caller):
            caller = caller.f_back
        running = caller or frame
        self.place = running.f_code.co_filename, running.f_lineno
        return self

    def _is_users(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename.rpartition("/")[0] == self._folder


class Inspection:
    """Implements `puzzles.own.challenge.Model`."""

    def __init__(self, code: Code, instance: str) -> None:
        self._check = partial(LiveRules(code).check, instance)
        self._model = cp_model.CpModel()
        self._made = _Tracer(self._model, code.path.parent)
        earlier = sys.gettrace()
        sys.settrace(self._made)
        try:
            answer = code.apply("model", instance, self._model)
        finally:
            sys.settrace(earlier)
        self._template = Template(code, "model", instance, answer, cp_model.LinearExpr)

    @property
    def is_sound(self) -> bool:
        whole = all(unknown.is_integer() for unknown in self._template.unknowns)
        return whole and not self._model.validate()

    def solve(self) -> Outcome:
        status, answer = self._solve(self._model)
        if status == cp_model.INFEASIBLE:
            return Outcome("unsolvable")
        return Outcome("solved", answer) if status == cp_model.OPTIMAL else Outcome("gave-up")

    def answers(self, most: int) -> list[str]:
        model, solver = self._model.clone(), _solver()
        model.clear_objective()  # type: ignore[no-untyped-call]
        solver.parameters.max_deterministic_time = _WORK_TO_LIST
        found: dict[tuple[int, ...], None] = {}

        def add(values: tuple[int, ...]) -> bool:
            found[values] = None
            return len(found) < most

        for _ in visit_all(solver, model, self._template.unknowns, add):
            pass
        return list(self._filled(found))

    def guesses(self) -> Iterator[str]:
        yield from (answer for _, answer in self._relaxed_answers)
        ranges = [self._range(unknown) for unknown in self._template.unknowns]
        if prod(each.stop - each.start for each in ranges) <= MOST_GUESSES:
            yield from self._filled(product(*ranges))

    def forbids(self, answer: str) -> bool:
        if self._template.is_decoded:
            return False
        values = self._template.values_in(answer)
        return values is None or self._is_infeasible(values)

    def forbidding(self, answer: str) -> list[CodeLine]:
        """The constraint at which the answer becomes impossible, as they are added in turn; and
        any variables whose bounds alone keep it out."""
        if self._template.is_decoded:
            return self._freeing(answer)
        made, values = self._made, self._template.values_in(answer)
        if values is None:  # it differs in a part that `model` returns as a constant
            return _lines([made.place])
        if not self._is_infeasible(values):
            return _lines([made.objective] if made.objective else [])
        total = len(made.constraints)
        needed = bisect_left(
            range(total),
            True,
            key=lambda kept: self._is_infeasible(values, _drop(range(kept, total))),
        )
        later, reach = _drop(range(needed, total)), _WIDE + sum(map(abs, values))
        bounds = [
            place
            for place, indexes in _by_line(made.variables)
            if not self._is_infeasible(values, later, _widen(indexes, reach))
        ]
        if needed:
            return _lines([made.constraints[needed - 1], *bounds])
        return _lines(bounds or self._outside_bounds(values))

    def _freeing(self, answer: str) -> list[CodeLine]:
        """`decode` cannot be undone, so find the lines that keep out any answer as good."""
        cost = self._check(answer).cost or 0
        checked = ((place, self._check(other)) for place, other in self._relaxed_answers)
        return _lines(
            place for place, it in checked if not it.fault and at_most(it.cost or 0, cost)
        )

    def _outside_bounds(self, values: list[int]) -> list[Place]:
        return [
            self._made.variables[variable.index]
            for unknown, value in zip(self._template.unknowns, values, strict=True)
            if value not in self._range(unknown)
            for variable in cp_model.FlatIntExpr(unknown).vars
        ]

    @cached_property
    def _relaxed_answers(self) -> list[tuple[Place, str]]:
        found = []
        for place, change in self._relaxations():
            change(model := self._model.clone())
            if answer := self._solve(model)[1]:
                found.append((place, answer))
        return found

    def _relaxations(self) -> Iterator[tuple[Place, Change]]:
        """A line's constraints left out, or looser by one; a line's variables wider by one."""
        proto = self._model.proto
        for place, indexes in _by_line(self._made.constraints):
            if not all(proto.constraints[at].has_interval() for at in indexes):
                yield place, _drop(indexes)
            if any(_is_inequality(proto.constraints[at]) for at in indexes):
                yield place, _loosen(indexes)
        for place, indexes in _by_line(self._made.variables):
            if not all(_is_boolean(proto.variables[at]) for at in indexes):
                yield place, _widen(indexes, 1)

    def _range(self, unknown: cp_model.LinearExpr) -> range:
        flat = cp_model.FlatIntExpr(unknown)
        low = high = flat.offset
        for variable, factor in zip(flat.vars, flat.coeffs, strict=True):
            ends = [factor * end for end in self._model.proto.variables[variable.index].domain]
            low, high = low + min(ends), high + max(ends)
        return range(low, high + 1)

    def _is_infeasible(self, values: list[int], *changes: Change) -> bool:
        model = self._model.clone()
        model.clear_objective()  # type: ignore[no-untyped-call]
        for change in changes:
            change(model)
        for unknown, value in zip(self._template.unknowns, values, strict=True):
            model.add(unknown == value)
        return _solver().solve(model) == cp_model.INFEASIBLE

    def _solve(self, model: cp_model.CpModel) -> tuple[cp_model.CpSolverStatus, str | None]:
        solver = _solver()
        if (status := solver.solve(model)) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return status, None
        return status, next(self._filled([map(solver.value, self._template.unknowns)]), None)

    def _filled(self, solutions: Iterable[Iterable[int]]) -> Iterator[str]:
        for values in solutions:
            with suppress(InputError):  # `decode` need only cope with what the model allows
                yield self._template.filled(values)


def _solver() -> cp_model.CpSolver:
    solver = new_solver()
    solver.parameters.max_deterministic_time = _WORK
    # On models as small as these, the following cost more than they save.
    solver.parameters.symmetry_level = 0
    solver.parameters.cp_model_probing_level = 0
    return solver


def _by_line(places: list[Place]) -> list[tuple[Place, list[int]]]:
    groups: dict[Place, list[int]] = {}
    for index, place in enumerate(places):
        groups.setdefault(place, []).append(index)
    return list(groups.items())[-_MOST_LINES:]


def _lines(places: Iterable[Place]) -> list[CodeLine]:
    linecache.checkcache()
    return [
        CodeLine(shown_path(file), line, linecache.getline(file, line).strip())
        for file, line in dict.fromkeys(places)
    ]


def _drop(indexes: Iterable[int]) -> Change:
    """An interval stays, since other constraints refer to it."""

    def change(model: cp_model.CpModel) -> None:
        for constraint in map(model.proto.constraints.__getitem__, indexes):
            if not constraint.has_interval():
                constraint.copy_from(cp_model_helper.ConstraintProto())

    return change


def _loosen(indexes: Iterable[int]) -> Change:
    def change(model: cp_model.CpModel) -> None:
        for constraint in map(model.proto.constraints.__getitem__, indexes):
            if _is_inequality(constraint):
                _stretch(constraint.linear.domain, 1)

    return change


def _widen(indexes: Iterable[int], by: int) -> Change:
    """A Boolean stays as it is, since it may be a literal."""

    def change(model: cp_model.CpModel) -> None:
        for variable in map(model.proto.variables.__getitem__, indexes):
            if not _is_boolean(variable):
                _stretch(variable.domain, by)

    return change


def _stretch(domain: Any, by: int) -> None:
    low, high = min(domain), max(domain)
    domain.clear()
    domain.extend([low - by if low > -_FAR else low, high + by if high < _FAR else high])


def _is_inequality(constraint: cp_model_helper.ConstraintProto) -> bool:
    ends = list(constraint.linear.domain) if constraint.has_linear() else []
    return len(ends) == 2 and ends[0] < ends[1]


def _is_boolean(variable: cp_model_helper.IntegerVariableProto) -> bool:
    return set(variable.domain) <= {0, 1}
