"""CP-SAT on a user's model. Nothing is known of the model, so the library's defaults stand."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import isclose

from ortools.sat.python import cp_model

from encoders import cpsat
from encoders.own.template import Template
from encoders.tally import Tally
from puzzles.errors import InputError
from puzzles.own.code import code_for, quoted
from puzzles.own.instance import Instance
from puzzles.own.rules import LiveRules
from puzzles.solving import Outcome, Request
from puzzles.tolerance import ABSOLUTE, RELATIVE

_REPEATS = 20
"""How often enumeration may repeat answers, beyond once for each, before it starts again."""
_DECIDED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)
_MOST_WORKERS = 256
_ROUNDING = 1e-6
"""The objective may differ from a cost by this much, or by this share of a cost below 1."""

Values = tuple[int, ...]


def prepare(instance: Instance, request: Request, workers: int = 1) -> None:
    if workers > _MOST_WORKERS:
        raise InputError(f"cpsat can have at most {_MOST_WORKERS} workers")
    code_for(instance)


def solve(instance: Instance, request: Request, workers: int = 1) -> Outcome:
    model = _Model(instance, request)
    tally = Tally(request)
    if (request.limit or 1) > 1:
        model.count(tally)
        outcome = tally.outcome()
    else:
        model.solve(tally, workers)
        # Several workers race, so their work does not repeat.
        outcome = tally.outcome() if workers == 1 else replace(tally.outcome(), work=None)
    return model.vetted(outcome) if outcome.answer else outcome


def export(instance: Instance, request: Request, suffix: str) -> bytes:
    return cpsat.export(_Model(instance, request).model, suffix)


def new_solver(seed: int = 0) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # so that its work repeats exactly
    solver.parameters.random_seed = seed
    solver.parameters.catch_sigint_signal = False
    # By default it stops within 1e-4 of the optimum, and rounds a fractional objective to 1e-6.
    solver.parameters.absolute_gap_limit = 0
    solver.parameters.mip_wanted_precision = 0
    return solver


def visit_all(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    unknowns: Sequence[cp_model.LinearExpr],
    add: Callable[[Values], bool],
) -> Iterator[bool]:
    """Give `add` the unknowns' values in each solution, for as long as it returns True.

    CP-SAT visits them once for each value of the model's other variables. Where that makes it
    repeat itself, those so far are forbidden and it starts again. After each start, this yields
    whether the search ended as it should.
    """
    solver.parameters.enumerate_all_solutions = True
    while True:
        visitor = _Visitor(unknowns, add)
        yield solver.solve(model, visitor) in _DECIDED or visitor.left
        if not (visitor.left and visitor.wanted):
            return
        for values in visitor.seen:
            differences = [model.new_bool_var("") for _ in values]
            for unknown, value, differs in zip(unknowns, values, differences, strict=True):
                model.add(unknown != value).only_enforce_if(differs)
                model.add(unknown == value).only_enforce_if(~differs)
            model.add_bool_or(differences)


class _Model:
    def __init__(self, instance: Instance, request: Request) -> None:
        self.instance, self.request, self.code = instance, request, code_for(instance)
        self.model = cp_model.CpModel()
        with request.stage(f"{self.code.place()}: model"):
            answer = self.code.apply("model", instance.text, self.model)
        self.template = Template(self.code, "model", instance.text, answer, cp_model.LinearExpr)
        self._refuse_mistakes()
        self.solver = new_solver(request.seed)

    def _refuse_mistakes(self) -> None:
        if fault := self.model.validate():
            cause = f"is invalid on {quoted(self.instance.text)}: {quoted(' '.join(fault.split()))}"
            raise self.code.mistake("model", cause)
        if not all(unknown.is_integer() for unknown in self.template.unknowns):
            raise self.code.mistake("model", "returns an expression with fractions in it")
        if self.model.has_objective() and "cost" not in self.code:
            advice = "add cost(instance, answer), so that other answers can be compared"
            raise self.code.mistake("model", "has an objective, but there is no cost", advice)
        if "cost" in self.code and not self.model.has_objective():
            advice = "call model.minimize(...) with what cost computes"
            raise self.code.mistake("model", "has no objective, but there is a cost", advice)

    def solve(self, tally: Tally, workers: int) -> None:
        self.solver.parameters.num_workers = workers
        reporter = None
        if self.request.progress and self.model.has_objective():
            reporter = _Reporter(self.template, self._as_cost, self.request.progress)
            self.solver.best_bound_callback = reporter.on_bound
        status = self.solver.solve(self.model, reporter)
        self._book(tally, status in _DECIDED)
        if status == cp_model.OPTIMAL:
            tally.add(self.template.filled(map(self.solver.value, self.template.unknowns)))

    def count(self, tally: Tally) -> None:
        def add(values: Values) -> bool:
            return tally.add(self.template.filled(values))

        for is_decided in visit_all(self.solver, self.model, self.template.unknowns, add):
            self._book(tally, is_decided)

    def _book(self, tally: Tally, is_decided: bool) -> None:
        response = self.solver.response_proto
        tally.work += response.num_binary_propagations + response.num_integer_propagations
        if not is_decided:
            raise RuntimeError(f"CP-SAT answered {response.status.name}: {response.solution_info}")

    def vetted(self, outcome: Outcome) -> Outcome:
        """Only here is the objective known, and an answer whose form is surely the right one."""
        assert outcome.answer is not None
        with self.request.stage(f"{self.code.place()}: check"):
            cost = LiveRules(self.code).check(self.instance.text, outcome.answer, True).cost
        objective = self._as_cost(self.solver.objective_value)
        rounding = max(_ROUNDING * min(abs(cost or 0), 1), ABSOLUTE)
        if cost is not None and not isclose(cost, objective, rel_tol=RELATIVE, abs_tol=rounding):
            cause = (
                f"has an objective that differs from cost: it makes {objective:.12g} of the answer "
                f"{quoted(outcome.answer)}, and cost makes {cost}, on {quoted(self.instance.text)}"
            )
            raise self.code.mistake("model", cause)
        return replace(outcome, optimal=self.model.has_objective())

    def _as_cost(self, objective: float) -> float:
        """To maximise a value is to minimise its negative."""
        proto = self.model.proto
        if proto.has_floating_point_objective():
            maximises = proto.floating_point_objective.maximize
        else:
            maximises = proto.objective.scaling_factor < 0
        cost = 0.0 - objective if maximises else objective
        return int(cost) if cost.is_integer() else cost


class _Reporter(cp_model.CpSolverSolutionCallback):
    """Passes on each better answer and bound, so that a time limit loses neither."""

    def __init__(
        self,
        template: Template[cp_model.LinearExpr],
        as_cost: Callable[[float], float],
        progress: Callable[[str | None, float | None], None],
    ) -> None:
        super().__init__()
        self._template, self._as_cost, self._progress = template, as_cost, progress
        self._lock = threading.Lock()

    def on_solution_callback(self) -> None:
        with self._lock:
            answer = self._template.filled(map(self.value, self._template.unknowns))
            self._progress(answer, self._as_cost(self.best_objective_bound))

    def on_bound(self, bound: float) -> None:
        with self._lock:
            self._progress(None, self._as_cost(bound))


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(
        self, unknowns: Sequence[cp_model.LinearExpr], add: Callable[[Values], bool]
    ) -> None:
        super().__init__()
        self._unknowns, self._add = unknowns, add
        self._visits = 0
        self.seen: dict[Values, None] = {}
        self.wanted = True
        self.left = False
        """It stopped the search."""

    def on_solution_callback(self) -> None:
        if self.left:
            return
        values = tuple(map(self.value, self._unknowns))
        self.seen[values] = None
        self._visits += 1
        self.wanted = self._add(values)
        if not self.wanted or self._visits > 2 * len(self.seen) + _REPEATS:
            self.left = True
            self.stop_search()
