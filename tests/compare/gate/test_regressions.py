"""The gate's rules on results made by hand, with no solver run."""

from dataclasses import replace
from pathlib import Path

import pytest

from compare.gate import slowdown
from compare.gate.regressions import Tolerance, against, drift, of_cases, updated
from compare.harness.results.model import Exit, InstanceResult, Results, Run, Settings
from compare.harness.specs import Outside, parse_spec
from puzzles.errors import InputError

OK, WRONG, UNDECIDED = Exit.OK, Exit.WRONG, Exit.UNDECIDED
SAT = parse_spec("sudoku", "sat", Path())
HERE = {"platform": "a", "crosscheck": "1", "python": "3.11.1", "libraries": {"python-sat": "1"}}
SETTINGS = Settings(timeout=100, memory=1000)


def run(status="solved", **fields):
    return Run("sat", status, **{"work": 100, **fields})


def results(*runs, environment=HERE, **found):
    instance = InstanceResult("a:1", "", **{"verdict": "agree", "truth": "solved", **found})
    return Results("sudoku", SETTINGS, environment, instances=[replace(instance, runs=list(runs))])


def gate(old, new):
    comparison = against("a", old, new, [SAT], Tolerance())
    return comparison.exit_code, [it.text for it in comparison.problems] + comparison.notes


def assert_says(found, code, words):
    """`$` is the end of a text."""
    assert found[0] == code
    assert len(found[1]) == len(words)
    assert all(word in f"{text}$" for word, text in zip(words, found[1], strict=True))


@pytest.mark.parametrize(
    ("was", "now", "code", "words"),
    [
        (run(), run(work=110), OK, []),
        (run(), run(work=111), WRONG, ["from 100 to 111 (+11%)"]),
        (run(work=0), run(work=30), OK, []),
        (run(work=0), run(work=31), WRONG, ["from 0 to 31$"]),
        (run(work=None), run(), OK, ["no work for sat on 1,"]),
        (run(work=0), run(work=None), UNDECIDED, ["it was 0$"]),
        (run(), run(work=None, message="why"), UNDECIDED, ["it was 100 (why)"]),
        (run(seconds=24, peak_mb=999), run("timeout"), WRONG, ["it took 24 s"]),
        (run(seconds=25), run("timeout"), UNDECIDED, ["near the limit"]),
        (run(seconds=99, peak_mb=499), run("memory"), WRONG, ["it took 499 MB"]),
        (run(peak_mb=500), run("memory"), UNDECIDED, ["near the limit"]),
        (run(), run("memory"), WRONG, ["out of memory"]),
        (run(seconds=99), run("gave-up"), WRONG, ["gave up"]),
        (run(wrong="x"), run("timeout"), UNDECIDED, ["in the baseline it failed"]),
        (run("timeout"), run("timeout"), OK, ["did not finish 1,"]),
        *((was, run("error"), WRONG, ["crashed"]) for was in (run(), run("error"))),
        *(
            (run(work=was), run(wrong="x", work=now), WRONG, ["is wrong"])
            for was, now in ((None, 1), (1, None), (1, 99))
        ),
        *(
            (run(wrong="x", work=was), run(work=now), OK, [])
            for was, now in ((None, 1), (1, None), (1, 99))
        ),
    ],
)
def test_a_solver_then_and_now(was, now, code, words):
    other = Run("fast", "solved", work=1)
    assert_says(gate(results(other, was), results(other, now)), code, words)


@pytest.mark.parametrize(
    ("was", "now", "code", "words"),
    [
        ({"truth": "unknown"}, {"count": 2}, OK, []),
        ({}, {"truth": "unknown"}, UNDECIDED, ["the truth was solved"]),
        ({"cost": 3}, {}, UNDECIDED, ["the cost was 3"]),
        ({"count": 0}, {"count": 1}, WRONG, ["from 0 to 1"]),
        ({"cost": 3}, {"truth": "unsolvable"}, WRONG, ["the truth changed"]),
        ({}, {"verdict": "undecided", "reason": "why"}, UNDECIDED, ["why"]),
        ({}, {"verdict": "disagree"}, WRONG, ["disagree"]),
    ],
)
def test_an_instance_then_and_now(was, now, code, words):
    assert_says(gate(results(run(), **was), results(run(), **now)), code, words)


def test_drift_excuses_work_and_softens_a_timeout():
    old = results(run(), environment={**HERE, "platform": "b"})
    assert_says(gate(old, results(run(work=999))), OK, ["from b to a"])
    assert_says(gate(old, results(run("timeout"))), UNDECIDED, ["another platform", "not gated"])


def test_each_kind_of_solver_has_its_own_causes_of_drift():
    there = {"platform": "b", "crosscheck": "2", "python": "3.12.1"}
    program = Outside("", Path(), ("./a.out",))
    function = Outside("", Path(), ("a.py",), "solve")
    assert [len(drift(HERE, there, it)) for it in (SAT, function, program)] == [4, 2, 1]
    assert drift(HERE, {**HERE, "python": "3.11.2"}, SAT) == []


def test_only_a_puzzle_s_own_file_is_said_to_have_changed():
    for puzzle, key, notes in (("a.py", "new", 1), ("a.py", "old", 0), ("sudoku", "new", 0)):
        old, new = (
            replace(results(run()), puzzle=puzzle, resources={it: {}}) for it in ("old", key)
        )
        assert len(gate(old, new)[1]) == notes


@pytest.mark.parametrize(
    ("statuses", "places"),
    [
        (["solved", "solved"], []),
        (["solved", "timeout"], [("a:1", UNDECIDED)]),
        (["timeout", "timeout"], [("all", UNDECIDED)]),
        (["solved", "error"], [("a:1", WRONG)]),
        (["error", "error"], [("a:1", WRONG)]),
    ],
)
def test_a_saved_case_must_be_answered_by_the_solver_that_it_is_for(statuses, places):
    verdict = "disagree" if "error" in statuses else "agree"
    found = results(*map(run, statuses), Run("cpsat", "timeout"), verdict=verdict)
    comparison = of_cases("all", replace(found, settings=Settings(required=("sat",))))
    assert [(comparison.place(it), it.code) for it in comparison.problems] == places


def test_an_update_keeps_the_lines_that_differ_only_in_noise():
    old = replace(results(run(seconds=1), solution="old"), fingerprint="f")
    assert updated(old, results(run(seconds=2), solution="new")) == old
    for new in (results(run(work=1)), results(run(seconds=99)), results(run(seconds=1), count=1)):
        after = updated(old, new)
        assert (after.instances[0].runs, after.fingerprint) == (new.instances[0].runs, None)
        assert after.instances[0].solution == (None if new.instances[0].count else "old")


def timed(old, new, old_status="solved"):
    runs = [Run("old", old_status, repeat=at, seconds=old) for at in range(5)]
    runs += [Run("new", "solved", repeat=at, seconds=new) for at in range(5)]
    found = results(*runs, Run("third", "solved", seconds=99))
    return slowdown.compare(
        replace(found, settings=Settings(("old", "new", "third"), repeat=5)), 1.2
    )


def test_a_slowdown_is_measured_only_against_runs_that_finished():
    assert timed(1, 2).exit_code == WRONG
    assert "2.00×" in timed(1, 2).explanation
    assert timed(1, 2, "timeout").exit_code == UNDECIDED
    assert timed(2, 1, "timeout").exit_code == OK


def test_the_chance_is_mann_whitney_s():
    """U is 11 of 12 pairs, so z = (11 - 0.5 - 6) / √8 = 1.591."""
    assert slowdown.chance_of([3, 5, 7, 8], [1, 2, 4]) == pytest.approx(0.0558, abs=1e-4)


def test_a_slowdown_needs_two_solvers_enough_repeats_and_a_ratio():
    slowdown.check_usage(["a", "b"], 5, 0.5)
    for usage in ((["a"], 5, 1), (["a", "b"], 4, 1), (["a", "b"], 5, 0)):
        with pytest.raises(InputError):
            slowdown.check_usage(*usage)
