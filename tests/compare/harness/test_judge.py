import json
from copy import deepcopy
from pathlib import Path

import pytest

from compare.harness.judging.examiner import LONGEST_KEPT_ANSWER
from compare.harness.judging.judge import Judge, JudgeError
from compare.harness.registry import puzzle_named
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run, Settings
from compare.harness.specs import Outside, parse_spec
from puzzles.errors import excerpt
from puzzles.record import Case, Certificate, Checked
from puzzles.solving import Request
from puzzles.source import Source
from solvers.command import backtrack
from tests.support import CLASH, HIDDEN_DEAD_END, ONE_SOLUTION, SOLVED, TWO_SOLUTIONS

OTHER = "3214143221434321"
BOARD = "1 2 3\n4 5 6\n7 0 8"
NO_FILL = "..\n..\n\nAB\nCD\nEF\nGH"


def judged(name, text, *runs, certificate=None, found=(), **settings):
    puzzle = puzzle_named(name)
    [case] = puzzle.read(Source.from_text(text), {})
    attempts = [run if isinstance(run, Attempt) else Attempt(run) for run in runs]
    specs = {
        label: Outside(label, Path(), ()) if "mine" in label else parse_spec(name, label, Path())
        for label in (attempt.run.solver for attempt in attempts)
    }
    return Judge(puzzle, case, certificate, Settings(**settings), specs).judge(attempts, found)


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


def path(solver, moves="R", **claims):
    return Run(solver, "solved", moves, **{"optimal": True, **claims})


def length(moves, optimal=True):
    return Run("mine", "solved", cost=moves, optimal=optimal)


TABLE = Certificate(True, "the table", cost=1)


def test_a_proof_certifies_its_own_claim_only_and_only_from_a_sound_solver():
    assert judged("sliding", BOARD, path("sat", proved=("truth", "count"))).verdict == "undecided"
    assert judged("sliding", BOARD, path("sat", proved=("cost",))).evidence["cost"] == "certificate"
    unsound = Run("backtrack:jump=crossing", "unsolvable", proved=("truth",))
    assert judged("crossword", NO_FILL, unsound).verdict == "undecided"


@pytest.mark.parametrize(
    ("runs", "certificate", "verdict", "cost", "evidence", "wrongs"),
    [
        ([path("fast")], TABLE, "agree", 1, "certificate", []),
        ([path("fast", "LRR")], TABLE, "undecided", None, None, []),
        ([path("fast", optimal=False)], None, "agree", None, None, []),
        ([path("fast"), path("sat", optimal=False)], None, "undecided", None, None, []),
        ([length(1)], TABLE, "agree", 1, "certificate", []),
        ([length(0)], TABLE, "disagree", 1, "certificate", ["mine"]),
        ([length(3)], TABLE, "disagree", 1, "certificate", ["mine"]),
        ([length(3, optimal=False)], TABLE, "agree", 1, "certificate", []),
        ([length(1)], Certificate(False, "parity"), "disagree", None, None, ["mine"]),
        ([length(1)], Certificate(True, "parity"), "undecided", None, None, []),
        ([length(1), path("fast")], None, "agree", 1, "consensus", []),
        ([length(3), path("fast")], None, "disagree", None, None, ["mine"]),
        ([length(1), path("fast", "LRR")], None, "undecided", None, None, []),
        (
            [length(1, optimal=False), path("fast", "LRR", optimal=False)],
            None,
            "undecided",
            None,
            None,
            [],
        ),
        ([length(0), path("fast", optimal=False)], None, "undecided", None, None, []),
        ([length(0), path("fast")], None, "undecided", None, None, []),
        ([length(0), path("fast"), path("sat")], None, "disagree", 1, "consensus", ["mine"]),
        (
            [
                length(1, optimal=False),
                path("dfs", optimal=False),
                path("bfs", "LRR", optimal=False),
            ],
            None,
            "agree",
            None,
            None,
            [],
        ),
        ([length(1), *no("fast", "sat")], None, "undecided", None, None, []),
    ],
)
def test_lengths_with_and_without_paths(runs, certificate, verdict, cost, evidence, wrongs):
    result = judged("sliding", BOARD, *deepcopy(runs), certificate=certificate)
    assert (result.verdict, result.cost, result.evidence["cost"]) == (verdict, cost, evidence)
    assert wrong(result) == wrongs


def test_the_empty_path_is_shortest_and_the_best_path_is_kept():
    runs = path("dfs", "LR", optimal=False), path("fast", ""), length(0)
    result = judged("sliding", "1 2 3\n4 5 6\n7 8 0", *runs)
    assert result.verdict == "agree"
    assert (result.cost, result.evidence["cost"], result.solution) == (0, "witness", "")


@pytest.mark.parametrize(
    ("name", "text", "run", "certificate"),
    [
        ("sliding", BOARD, path("fast"), Certificate(True, "", cost=3)),
        ("sudoku", ONE_SOLUTION, Run("fast", "timeout"), Certificate(True, "", witness=OTHER)),
        ("sudoku", ONE_SOLUTION, Run("fast", "solved", SOLVED), Certificate(True, "", count=0)),
    ],
)
def test_a_certificate_that_the_checker_contradicts_convicts_nobody(name, text, run, certificate):
    with pytest.raises(JudgeError):
        judged(
            name,
            text,
            run,
            certificate=certificate,
            count_solutions=9 if name == "sudoku" else None,
        )


def test_solutions_from_elsewhere_are_witnesses_only_if_they_check():
    assert wrong(judged("sudoku", ONE_SOLUTION, *no("mine"), found=[OTHER])) == []
    assert wrong(judged("sudoku", ONE_SOLUTION, *no("mine"), found=[OTHER, SOLVED])) == ["mine"]
    known = Certificate(True, "", witness=SOLVED)
    assert judged("sudoku", ONE_SOLUTION, *no("mine"), certificate=known).solution == SOLVED


def test_no_answer_is_wrong_only_where_there_is_one():
    def runs():
        return Run("mine", "gave-up", unread=""), Run("mine too", "gave-up")

    assert wrong(judged("sudoku", ONE_SOLUTION, *runs(), found=[SOLVED])) == ["mine"]
    assert wrong(judged("sudoku", CLASH, *runs(), certificate=Certificate(False, "clash"))) == []


@pytest.mark.parametrize(
    ("runs", "limit", "exact", "verdict", "count", "evidence", "wrongs"),
    [
        ([counted("fast", 2)], 9, None, "undecided", None, None, []),
        ([counted("fast", 2), counted("sat", 2)], 9, None, "agree", 2, "consensus", []),
        ([counted("fast", 2, [SOLVED, OTHER])], 2, None, "agree", 2, "witness", []),
        ([counted("fast", 1), counted("sat", 1, answer=OTHER)], 1, None, "agree", 1, "witness", []),
        ([counted("fast", 3), counted("sat", 3)], 2, None, "disagree", None, None, ["fast", "sat"]),
        ([counted("fast", 2), counted("mine", None)], 9, 2, "agree", 2, "certificate", []),
        (
            [counted("fast", 1), counted("sat", 3)],
            9,
            2,
            "disagree",
            2,
            "certificate",
            ["fast", "sat"],
        ),
        ([counted("fast", 2, [SOLVED, OTHER])], 9, 2, "agree", 2, "certificate", []),
        ([counted("mine", None, [])], 9, None, "agree", None, None, []),
        ([Attempt(run) for run in no("fast", "sat")], 9, None, "agree", 0, "consensus", []),
        ([Attempt(Run("fast", "timeout"))], 9, None, "undecided", None, None, []),
        ([counted("fast", 2), counted("sat", 3)], None, None, "agree", None, None, []),
    ],
)
def test_counts(runs, limit, exact, verdict, count, evidence, wrongs):
    certificate = Certificate(True, "", count=exact) if exact else None
    result = judged(
        "sudoku", TWO_SOLUTIONS, *deepcopy(runs), certificate=certificate, count_solutions=limit
    )
    assert (result.verdict, result.count, result.evidence["count"]) == (verdict, count, evidence)
    assert wrong(result) == wrongs


def test_the_reason_says_what_stands_in_the_way():
    clash = Certificate(False, "clash")
    for runs, certificate, reason in [
        ([Run("fast", "timeout")], None, "no solver answered"),
        ([Run("fast", "timeout")], clash, "clash"),
        ([Run("fast", "error")], clash, "clash"),
        (no("fast"), None, "confirms that there is no solution"),
        ([counted("fast", 2), counted("sat", 3)], None, "the counts conflict: fast 2, sat 3"),
    ]:
        result = judged("sudoku", TWO_SOLUTIONS, *runs, certificate=certificate, count_solutions=9)
        assert result.reason.endswith(reason)


def test_every_reading_is_counted_and_kept():
    sentence = "съешь второго охранника сапогом и фонарем, спрашивай его"
    [case] = puzzle_named("command").read(Source.from_text(sentence), {})
    readings = backtrack.solve(case.instance, Request()).answer
    first, *others = readings.splitlines()
    runs = Run("backtrack", "solved", readings), Run("sat", "solved", f"{readings}\n{first}")
    result = judged(
        "command", sentence, *runs, Run("mine", "solved", first), Run("mine too", "solved", "")
    )
    assert (result.count, result.solution) == (1 + len(others), readings)
    assert wrong(result) == ["mine", "mine too"]
    assert result.runs[2].wrong == f"it misses a checked answer: {excerpt(others[0], 200)}"


class Numbers:
    """A user's puzzle in which any number but 13 is an answer, and costs itself."""

    question, under_test = "cheapest", True
    text = str

    def check(self, instance, answer):
        return Checked("unlucky") if answer == "13" else Checked(cost=json.loads(answer))

    def gap(self, options):
        return options.get("gap", 0)

    def doubt(self, solver):
        return None

    def other_solutions(self, instance, *wanted):
        return ()

    forbidding = other_solutions


@pytest.mark.parametrize(
    ("mine", "model", "gap", "verdict", "cost", "complaint"),
    [
        ("10", "10", 0, "agree", 10, None),
        ("0.30000000000000004", "0.3", 0, "agree", 0.3, None),
        (
            "10000000000001",
            "10000000000000",
            0,
            "disagree",
            None,
            "a checked one costs 10000000000000",
        ),
        ("0.9999999999999999", "1", 0, "agree", 0.9999999999999999, None),
        ("1.0000000000000002", "1", 0, "agree", 1, None),
        ("1", "0", 0, "disagree", None, "a checked one costs 0"),
        ("11", "10", 0.1, "agree", None, None),
        ("-9", "-10", 0.1, "agree", None, None),
        ("12", "10", 0.1, "disagree", None, "beyond the gap of 10%"),
        ("10", "11", 0.1, "disagree", None, "the model has a spare constraint"),
        ("10", "13", 0, "disagree", None, "the model is missing a constraint"),
        (None, "0", 0, "undecided", None, "no answer is cheaper"),
    ],
)
def test_costs_within_a_gap(mine, model, gap, verdict, cost, complaint):
    specs = {"mine": Outside("mine", Path(), ()), "cpsat": parse_spec("sudoku", "cpsat", Path())}
    attempts = [
        Attempt(path(name, it)) for name, it in zip(specs, (mine, model), strict=True) if it
    ]
    result = Judge(Numbers(), Case("", ""), None, Settings(options={"gap": gap}), specs).judge(
        attempts
    )
    words = [text for run in result.runs for text in (run.wrong, run.message) if text]
    assert (result.verdict, result.cost, result.question) == (verdict, cost, "cheapest")
    assert complaint in (words or [result.reason])[-1] if complaint else not words
    assert json.loads(result.solution) == min(
        run.cost for run in result.runs if run.cost is not None
    )
    assert gap or "gap" not in str(words)


def test_what_is_wrong_is_said_in_the_puzzle_s_own_words():
    long, broken = judged(
        "sliding", BOARD, path("sat", "LRR"), path("mine", "R" * 30_000), path("fast")
    ).runs[:2]
    assert (long.wrong, long.message) == ("its path has 3 moves, but a checked one has 1", None)
    assert len(broken.answer) == LONGEST_KEPT_ANSWER
    assert "no path is shorter than 1 move" in judged("sliding", BOARD, path("fast")).reason
    parity = Certificate(True, "parity")
    assert judged("sliding", BOARD, *no("fast"), certificate=parity).truth == "solved"


def test_a_count_of_fills_that_are_all_one_is_wrong():
    run = counted("fast", 2, ["AB#A\n###A", "AB#A\n###A"], "AB#A\n###A")
    alike = counted("sat", 2, ["AB#A", "AB#B"], "AB#A")
    assert (
        "lists 1 distinct"
        in judged("crossword", "..#.\n###.\n\nAB\nAA", run, count_solutions=9).runs[0].wrong
    )
    assert (
        "lists 1 distinct"
        in judged("crossword", "..#.\n\nAB", alike, count_solutions=9).runs[0].wrong
    )


def test_a_model_that_counts_an_invalid_answer_is_missing_a_constraint():
    specs = {"cpsat": parse_spec("sudoku", "cpsat", Path())}
    attempt = counted("cpsat", 2, ["1", "13"], "1")
    Judge(Numbers(), Case("", ""), None, Settings(), specs).judge([attempt])
    assert "missing a constraint" in attempt.run.message


def test_a_valid_answer_does_not_excuse_a_fault_in_the_rest_of_the_output():
    attempt = Attempt(Run("mine", "solved", SOLVED), fault="two answers")
    assert judged("sudoku", ONE_SOLUTION, attempt).runs[0].wrong == "two answers"
