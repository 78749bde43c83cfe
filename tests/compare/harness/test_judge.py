from pathlib import Path

import pytest

from compare.harness.judging.judge import Judge, JudgeError
from compare.harness.registry import puzzle_named
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run, Settings
from compare.harness.specs import Outside, parse_spec
from puzzles.record import Certificate
from puzzles.source import Source
from tests.support import CLASH, HIDDEN_DEAD_END, ONE_SOLUTION, SOLVED, TWO_SOLUTIONS

OTHER = "3214143221434321"
BOARD = "1 2 3\n4 5 6\n7 0 8"
NO_FILL = "..\n..\n\nAB\nCD\nEF\nGH"


def judged(name, text, *runs, certificate=None, **settings):
    puzzle = puzzle_named(name)
    [case] = puzzle.read(Source.from_text(text), {})
    attempts = [run if isinstance(run, Attempt) else Attempt(run) for run in runs]
    specs = {
        label: Outside(label, Path(), ()) if "mine" in label else parse_spec(name, label, Path())
        for label in (attempt.run.solver for attempt in attempts)
    }
    return Judge(puzzle, case, certificate, Settings(**settings), specs).judge(attempts)


def wrong(result):
    return [run.solver for run in result.runs if run.wrong]


def no(*solvers):
    return [Run(solver, "unsolvable") for solver in solvers]


def test_two_different_solutions_agree():
    runs = Run("fast", "solved", SOLVED), Run("sat", "solved", OTHER)
    result = judged("sudoku", TWO_SOLUTIONS, *runs)
    assert (result.verdict, result.truth, result.evidence["truth"]) == (
        "agree",
        "solved",
        "witness",
    )


def test_one_witness_beats_any_majority():
    result = judged(
        "sudoku", ONE_SOLUTION, *no("fast", "cpsat", "sat"), Run("mine", "solved", SOLVED)
    )
    assert (result.verdict, wrong(result)) == ("disagree", ["fast", "cpsat", "sat"])


def test_a_witness_beats_a_checked_proof_of_a_faulty_model():
    runs = Run("sat", "unsolvable", proved=("truth",)), Run("fast", "solved", SOLVED)
    assert wrong(judged("sudoku", ONE_SOLUTION, *runs)) == ["sat"]


@pytest.mark.parametrize("status", ["timeout", "memory", "gave-up"])
def test_an_unfinished_run_claims_nothing(status):
    result = judged("sudoku", HIDDEN_DEAD_END, Run("fast", "unsolvable"), Run("cpsat", status))
    assert (result.verdict, result.truth) == ("undecided", "unknown")
    result = judged("sudoku", ONE_SOLUTION, Run("fast", "solved", SOLVED), Run("cpsat", status))
    assert result.verdict == "agree"


@pytest.mark.parametrize(
    ("solvers", "settled"),
    [
        (["fast", "cpsat"], True),
        (["mine", "sat"], True),
        (["fast", "backtrack"], False),
        (["cpsat", "sat"], False),
        (["mine", "mine too"], False),
        (["backtrack:jump=crossing", "cpsat"], False),
    ],
)
def test_consensus_needs_two_sound_families(solvers, settled):
    result = judged("crossword", NO_FILL, *no(*solvers))
    expected = ("agree", "unsolvable", "consensus") if settled else ("undecided", "unknown", None)
    assert (result.verdict, result.truth, result.evidence["truth"]) == expected


def test_a_checked_proof_settles_alone():
    result = judged("crossword", NO_FILL, Run("sat", "unsolvable", proved=("truth",)))
    assert (result.verdict, result.evidence["truth"]) == ("agree", "certificate")


def test_a_certificate_does_not_answer_for_the_solvers():
    result = judged(
        "sudoku", CLASH, Run("fast", "timeout"), certificate=Certificate(False, "clash")
    )
    assert (result.verdict, result.truth) == ("undecided", "unsolvable")


def test_a_certificate_of_solvability_refutes_unsolvable():
    result = judged("sliding", BOARD, *no("fast", "sat"), certificate=Certificate(True, "parity"))
    assert wrong(result) == ["fast", "sat"]


def test_evidence_against_itself_is_the_harness_s_fault():
    with pytest.raises(JudgeError):
        judged(
            "sudoku",
            ONE_SOLUTION,
            Run("fast", "solved", SOLVED),
            certificate=Certificate(False, ""),
        )


def test_an_answer_that_changes_a_given_is_wrong():
    result = judged("sudoku", ONE_SOLUTION, Run("mine", "solved", OTHER))
    assert (result.verdict, result.truth, wrong(result)) == ("disagree", "unknown", ["mine"])


def test_a_crash_is_a_disagreement_but_not_a_wrong_answer():
    result = judged("sudoku", ONE_SOLUTION, Run("mine", "error"), Run("fast", "solved", SOLVED))
    assert (result.verdict, wrong(result)) == ("disagree", [])


def test_only_a_promise_of_shortness_is_judged_on_length():
    def runs():
        long = [Run(name, "solved", "LRR", optimal=name == "mine") for name in ("mine", "dfs")]
        return *long, Run("fast", "solved", "R", optimal=True)

    assert wrong(judged("sliding", BOARD, *runs())) == ["mine"]
    assert judged("sliding", BOARD, *runs(), any_length=True).verdict == "agree"


def test_a_shortest_path_needs_a_second_family():
    fast, sat = (Run(name, "solved", "R", optimal=True) for name in ("fast", "sat"))
    alone, both = judged("sliding", BOARD, fast), judged("sliding", BOARD, fast, sat)
    assert (alone.verdict, alone.truth, alone.cost) == ("undecided", "solved", None)
    assert (both.verdict, both.cost, both.evidence["cost"]) == ("agree", 1, "consensus")


def counted(solver, count, solutions=None, answer=SOLVED):
    return Attempt(Run(solver, "solved", answer, count=count), solutions=solutions)


def test_a_count_below_the_checked_solutions_is_wrong():
    runs = counted("fast", 1), counted("sat", 1), Run("mine", "solved", OTHER)
    assert wrong(judged("sudoku", TWO_SOLUTIONS, *runs, count_solutions=9)) == ["fast", "sat"]


def test_conflicting_counts_accuse_nobody_without_evidence():
    runs = counted("fast", 2), counted("cpsat", 2), counted("sat", 3)
    result = judged("sudoku", TWO_SOLUTIONS, *runs, count_solutions=9)
    assert (result.verdict, result.count, wrong(result)) == ("disagree", None, [])


@pytest.mark.parametrize("third", [SOLVED, "1" * 16])
def test_listed_solutions_expose_an_overcount(third):
    runs = [counted(name, 2, [SOLVED, OTHER]) for name in ("fast", "cpsat")]
    result = judged(
        "sudoku", TWO_SOLUTIONS, *runs, counted("sat", 3, [SOLVED, OTHER, third]), count_solutions=9
    )
    assert (result.count, wrong(result)) == (2, ["sat"])


def test_fills_that_differ_outside_every_slot_are_one():
    runs = counted("fast", 1, answer="AB#A"), counted("sat", 1, answer="AB#B")
    result = judged("crossword", "..#.\n\nAB", *runs, count_solutions=9)
    assert (result.verdict, result.count) == ("agree", 1)


def test_a_missed_reading_is_wrong():
    reading = "verb=взять main=меч"
    result = judged("command", "возьми меч", *no("scan"), Run("sat", "solved", reading))
    assert wrong(result) == ["scan"]
