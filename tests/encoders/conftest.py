from functools import partial
from importlib import import_module

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

from encoders import ENGINES


@pytest.fixture(params=["cpsat", *ENGINES])
def solve(request):
    """Each back end's `solve`, for the puzzle that the test's folder is named after."""
    package = f"encoders.{request.path.parent.name}"
    if request.param == "cpsat":
        return import_module(f"{package}.cpsat").solve
    return partial(import_module(f"{package}.sat").solve, engine=request.param)


@pytest.fixture
def solve_dimacs():
    """The names, from the file's comments, of the true variables; None if unsatisfiable."""

    def solve(exported):
        formula = CNF(from_string=exported.decode())
        assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in exported.decode()
        with Solver("glucose4", bootstrap_with=formula.clauses) as solver:
            if not solver.solve():
                return None
            true = set(map(str, solver.get_model()))
        return [words[2] for words in map(str.split, formula.comments) if words[1] in true]

    return solve


@pytest.fixture
def solve_proto():
    """The values of the named variables, under default parameters; None if infeasible."""

    def solve(exported, suffix):
        if suffix == ".pb":
            exported = text_format.MessageToString(cp_model_pb2.CpModelProto.FromString(exported))
        else:
            exported = exported.decode()
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        assert model.proto.parse_text_format(exported)
        solver.parameters.num_workers = 1
        status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            return None
        assert status == cp_model.OPTIMAL
        pairs = zip(model.proto.variables, solver.response_proto.solution, strict=True)
        return {variable.name: value for variable, value in pairs if variable.name}

    return solve
