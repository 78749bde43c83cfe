"""The statistics run on made-up times, so that nothing here depends on the machine's speed."""

import random

import pytest

from compare.gate import slowdown
from compare.harness.results.model import InstanceResult, Results, Run, Settings
from tests.support import ONE_SOLUTION


def verdict(old, new, status="solved"):
    runs = [Run("old", "solved", repeat=at, seconds=time) for at, time in enumerate(old)]
    runs += [Run("new", status, repeat=at, seconds=time) for at, time in enumerate(new)]
    settings = Settings(("old", "new"), repeat=len(old))
    results = Results("sudoku", settings, instances=[InstanceResult("a", "", runs=runs)])
    return slowdown.compare(results, 1.2).exit_code


@pytest.mark.parametrize(("ratio", "least", "most"), [(1, 0, 0), (1.2, 0, 10), (2, 475, 500)])
def test_how_often_noisy_times_fail(ratio, least, most):
    rng = random.Random(ratio)

    def times(scale):
        return [
            scale * rng.lognormvariate(0, 0.1) * rng.choices([1, 4], [30, 1])[0] for _ in range(10)
        ]

    assert least <= sum(verdict(times(1), times(ratio)) == 1 for _ in range(500)) <= most


def test_the_fewest_repeats_can_fail():
    assert verdict([1] * slowdown.FEWEST_REPEATS, [2] * slowdown.FEWEST_REPEATS) == 1


def test_a_timeout_never_passes():
    assert verdict([1] * 10, [1.1] * 10, "timeout") == 3
    assert verdict([1] * 10, [60] * 10, "timeout") == 1


def test_the_two_solvers_take_turns(cli, write, tmp_path):
    write("mine.sh", "printf $1 >> order; echo 1234341221434321")
    solvers = "-s 'cmd:sh mine.sh A' -s 'cmd:sh mine.sh B'"
    done = cli(f"run sudoku - {solvers} --repeat 6 --max-slowdown 1e-6", ONE_SOLUTION)
    assert (tmp_path / "order").read_text().endswith("B" + "ABBA" * 3)  # after the probes
    assert (done.code, done.out.splitlines()[-1][:4]) == (1, "FAIL")


def test_a_solver_can_meet_itself(cli):
    done = cli("run sudoku - -s naive -s naive --max-slowdown 1000 --json -", ONE_SOLUTION)
    assert done.code == 0
    assert {run["solver"] for run in done.json["instances"][0]["runs"]} == {"naive", "naive #2"}
