"""Runs CP-SAT on a model: solutions, counts and export."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from ortools.sat.python import cp_model

from encoders.tally import BudgetSpent, Tally
from puzzles.errors import InputError, excerpt
from puzzles.solving import Outcome, Request

Values = Sequence[int]
"""A solution: the value of each variable, by its index."""


class BooleanModel:
    """Implements `Booleans` with CP-SAT's own constraints, written straight into the proto."""

    def __init__(self) -> None:
        self.model = cp_model.CpModel()
        self._variables = self.model.proto.variables
        self._constraints = self.model.proto.constraints

    def variable(self) -> int:
        self._variables.add().domain.extend((0, 1))
        return len(self._variables)

    def variables(self, count: int) -> range:
        first = len(self._variables) + 1
        # Several times quicker than adding them one by one.
        self.model.proto.merge_text_format("variables{domain:[0,1]}" * count)
        return range(first, first + count)

    def clause(self, literals: list[int]) -> None:
        self._constraints.add().bool_or.literals.extend(_references(literals))

    def at_most_one(self, literals: Sequence[int]) -> None:
        self._constraints.add().at_most_one.literals.extend(_references(literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self._constraints.add().exactly_one.literals.extend(_references(literals))

    def at_most(self, bound: int, literals: Sequence[int]) -> None:
        terms = [self.model.get_bool_var_from_proto_index(abs(it) - 1) for it in literals]
        signed = [term if it > 0 else ~term for term, it in zip(terms, literals, strict=True)]
        self.model.add(cp_model.LinearExpr.sum(signed) <= bound)

    def even(self, literals: Sequence[int]) -> None:
        true = self.variable()
        self.clause([true])
        self._constraints.add().bool_xor.literals.extend(_references([true, *literals]))

    def name(self, variable: int, name: str) -> None:
        self._variables[variable - 1].name = name


def _references(literals: Sequence[int]) -> list[int]:
    """The proto counts variables from 0 and writes the negation of i as -i - 1."""
    return [literal - 1 if literal > 0 else literal for literal in literals]


class TrueIn:
    """A solution of a `BooleanModel` as an `Assignment`. It reads only what it is asked."""

    def __init__(self, values: Values) -> None:
        self._values = values

    def __contains__(self, variable: int) -> bool:
        return self._values[variable - 1] == 1


class Search:
    """CP-SAT on one worker, so that its work repeats exactly."""

    def __init__(self, seed: int, budget: int | None = None) -> None:
        self.budget = budget
        """The conflicts that each call may take before it raises BudgetSpent."""
        self.work = 0
        """Over all its calls."""
        self._solver = cp_model.CpSolver()
        self.parameters = parameters = self._solver.parameters
        parameters.num_workers = 1
        parameters.random_seed = seed % 2**31
        parameters.catch_sigint_signal = False
        if budget is not None:
            parameters.max_number_of_conflicts = budget
        # On these models each of the following costs more than the search that it saves.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        parameters.linearization_level = 0
        parameters.use_sat_inprocessing = False

    def solve(self, model: cp_model.CpModel) -> Values | None:
        """None only if the model is infeasible."""
        self.parameters.enumerate_all_solutions = False
        if self._run(model, None) == cp_model.INFEASIBLE:
            return None
        return list(self._solver.response_proto.solution)

    def enumerate(self, model: cp_model.CpModel, visit: Callable[[Values], bool]) -> None:
        """Visit every solution, or until `visit` returns False. The values last for that call.

        Solutions that differ in auxiliary variables alone are all visited, so a model should
        leave none of those free.
        """
        self.parameters.enumerate_all_solutions = True
        visitor = _Visitor(visit)
        if self._run(model, visitor) == cp_model.FEASIBLE and not visitor.stopped:
            raise self._unfinished()

    def _run(self, model: cp_model.CpModel, visitor: "_Visitor | None") -> cp_model.CpSolverStatus:
        status = self._solver.solve(model, visitor)
        response = self._solver.response_proto
        self.work += response.num_binary_propagations + response.num_integer_propagations
        if status == cp_model.UNKNOWN:
            raise self._unfinished()
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE):
            raise RuntimeError(f"CP-SAT answered {status.name}: {response.solution_info}")
        return status

    def _unfinished(self) -> Exception:
        return RuntimeError("CP-SAT stopped early") if self.budget is None else BudgetSpent()


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(self, visit: Callable[[Values], bool]) -> None:
        super().__init__()
        self._visit = visit
        self.stopped = False

    def on_solution_callback(self) -> None:
        response = self.response_proto
        if not self.stopped and not self._visit(cast(Values, response.solution)):
            self.stopped = True
            self.stop_search()


def collect(
    tally: Tally,
    model: cp_model.CpModel,
    decode: Callable[[Values], str],
    budget: int | None = None,
) -> None:
    """Add the model's solutions to the tally until it is full or there are no more."""
    search = Search(tally.request.seed, budget)
    try:
        if (tally.request.limit or 1) > 1:
            search.enumerate(model, lambda values: tally.add(decode(values)))
        elif (values := search.solve(model)) is not None:
            tally.add(decode(values))
    finally:
        tally.work += search.work


def answer(model: cp_model.CpModel, decode: Callable[[Values], str], request: Request) -> Outcome:
    """Solve or count a complete model."""
    collect(tally := Tally(request), model, decode)
    return tally.outcome()


def check_suffix(suffix: str) -> None:
    if suffix.lower() not in (".pb", ".pbtxt", ".txt"):
        raise InputError(f"cpsat writes .pb, .pbtxt or .txt files, not {excerpt(suffix)}")


def export(model: cp_model.CpModel, suffix: str) -> bytes:
    """A CpModelProto, binary or text."""
    check_suffix(suffix)
    # The library writes the binary form only to a file, and picks the form by the file's name.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"model{suffix.lower()}")
        if not model.export_to_file(str(path)):
            raise OSError(f"CP-SAT could not write {path}")
        return path.read_bytes()
