"""CP-SAT on a user's model. Nothing is known of the model, so the library's defaults stand."""

from collections.abc import Callable
from dataclasses import replace
from math import isclose

from ortools.sat.python import cp_model

from encoders import cpsat
from encoders.own.template import Template
from encoders.tally import Tally
from puzzles.own.code import code_for, quoted
from puzzles.own.instance import Instance
from puzzles.own.rules import LiveRules
from puzzles.solving import Outcome, Request

_REPEATS = 20
"""How often enumeration may repeat answers, beyond once for each, before it starts again."""


def prepare(instance: Instance, request: Request) -> None:
    code_for(instance)


def solve(instance: Instance, request: Request) -> Outcome:
    model = _Model(instance, request)
    tally = Tally(request)
    if (request.limit or 1) > 1:
        model.count(tally)
    elif model.run(tally):
        tally.add(model.template.filled(map(model.solver.value, model.template.unknowns)))
    outcome = tally.outcome()
    return model.vetted(outcome) if outcome.answer else outcome


def export(instance: Instance, request: Request, suffix: str) -> bytes:
    return cpsat.export(_Model(instance, request).model, suffix)


class _Model:
    def __init__(self, instance: Instance, request: Request) -> None:
        self.instance, self.request, self.code = instance, request, code_for(instance)
        self.model = cp_model.CpModel()
        with request.stage(f"{self.code.place()}: model"):
            answer = self.code.apply("model", instance.text, self.model)
        self.template = Template(self.code, "model", answer, cp_model.LinearExpr)
        self._refuse_mistakes()
        self.solver = cp_model.CpSolver()
        self.solver.parameters.num_workers = 1  # so that its work repeats exactly
        self.solver.parameters.random_seed = request.seed
        self.solver.parameters.catch_sigint_signal = False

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

    def run(self, tally: Tally, visitor: "_Visitor | None" = None) -> bool:
        """False only if the model is infeasible."""
        status = self.solver.solve(self.model, visitor)
        response = self.solver.response_proto
        tally.work += response.num_binary_propagations + response.num_integer_propagations
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not (visitor and visitor.left):
            raise RuntimeError(f"CP-SAT answered {status.name}: {response.solution_info}")
        return status != cp_model.INFEASIBLE

    def count(self, tally: Tally) -> None:
        """CP-SAT visits an answer once for each value of the model's other variables. Where that
        makes it repeat itself, the answers so far are forbidden and it starts again."""
        self.solver.parameters.enumerate_all_solutions = True
        while not tally.full:
            visitor = _Visitor(self.template, tally.add)
            self.run(tally, visitor)
            if not visitor.left:
                return
            for values in () if tally.full else visitor.seen:
                self._forbid(values)

    def _forbid(self, values: tuple[int, ...]) -> None:
        differences = []
        for unknown, value in zip(self.template.unknowns, values, strict=True):
            differences.append(differs := self.model.new_bool_var(""))
            self.model.add(unknown != value).only_enforce_if(differs)
            self.model.add(unknown == value).only_enforce_if(~differs)
        self.model.add_bool_or(differences)

    def vetted(self, outcome: Outcome) -> Outcome:
        """Only here is the objective known, and an answer whose form is surely the right one."""
        assert outcome.answer is not None
        with self.request.stage(f"{self.code.place()}: check"):
            cost = LiveRules(self.code).check(self.instance.text, outcome.answer, True).cost
        if cost is not None and not isclose(cost, objective := self._least(), abs_tol=1e-6):
            cause = (
                f"has an objective that differs from cost: it makes {objective:.12g} of the answer "
                f"{quoted(outcome.answer)}, and cost makes {cost}, on {quoted(self.instance.text)}"
            )
            raise self.code.mistake("model", cause)
        return replace(outcome, optimal=self.model.has_objective())

    def _least(self) -> float:
        """To maximise a value is to minimise its negative."""
        proto = self.model.proto
        if proto.has_floating_point_objective():
            maximises = proto.floating_point_objective.maximize
        else:
            maximises = proto.objective.scaling_factor < 0
        return 0.0 - self.solver.objective_value if maximises else self.solver.objective_value


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(self, template: Template[cp_model.LinearExpr], add: Callable[[str], bool]) -> None:
        super().__init__()
        self._template, self._add = template, add
        self._visits = 0
        self.seen: dict[tuple[int, ...], None] = {}
        self.left = False
        """It stopped the search."""

    def on_solution_callback(self) -> None:
        if self.left:
            return
        values = tuple(map(self.value, self._template.unknowns))
        self.seen[values] = None
        self._visits += 1
        wanted = self._add(self._template.filled(values))
        if not wanted or self._visits > 2 * len(self.seen) + _REPEATS:
            self.left = True
            self.stop_search()
