"""How the judge weighs bounds, published values and yielded solutions."""

import json
from pathlib import Path

import pytest

from compare.harness.judging.judge import Judge
from compare.harness.results.attempt import Attempt
from compare.harness.results.gaps import gap, gap_range
from compare.harness.results.model import Run, Settings
from compare.harness.specs import Outside, parse_spec
from puzzles.record import MOST_YIELDS, Case, Checked, Known

SPECS = {name: parse_spec("own.py", name, Path()) for name in ("cpsat", "backtrack")}
SPECS |= {name: Outside(name, Path(), ()) for name in ("mine", "yours")}


class Numbers:
    """Any number but 13 is an answer, and costs itself. So is the list [13, 1]."""

    under_test, text = True, str

    def __init__(self, question="cheapest", hidden=(), doubted=None):
        self.question, self.hidden, self.doubted = question, hidden, doubted

    def check(self, instance, answer):
        if answer.startswith("["):
            return Checked(None if answer == "[13, 1]" else "no number")
        cost = json.loads(answer) if self.question == "cheapest" else None
        return Checked("unlucky") if answer == "13" else Checked(cost=cost)

    def gap(self, options):
        return options["gap"]

    def doubt(self, solver):
        return "it was wrong before" if solver == self.doubted else None

    def other_solutions(self, instance, best, every):
        return self.hidden

    def forbidding(self, instance, solution):
        return ()


def least(solver, cost):
    return Attempt(Run(solver, "solved", str(cost), optimal=True))


def stopped(cost, bound):
    return Attempt(Run("cpsat", "timeout", cost and str(cost), bound=bound))


def yields(*numbers):
    answers = list(map(str, numbers))
    return Attempt(Run("mine", "solved", answers[0], optimal=True), solutions=answers)


def judged(*attempts, known=None, gap=0, limit=None, **puzzle):
    case = Case("", "", known=known and Known("k.csv:1", **known))
    settings = Settings(options={"gap": gap}, count_solutions=limit)
    return Judge(Numbers(**puzzle), case, None, settings, SPECS).judge(attempts)


def wrong(result):
    return [run.solver for run in result.runs if run.wrong]


@pytest.mark.parametrize(
    ("attempts", "puzzle", "verdict", "shown"),
    [
        ([least("mine", 104), least("cpsat", 100)], {}, "agree", "4%"),
        ([least("mine", 104), least("cpsat", 100)], {"hidden": ["90"]}, "disagree", None),
        ([least("mine", 104), least("cpsat", 100)], {"doubted": "cpsat"}, "undecided", None),
        ([least("mine", 104), stopped(110, 100)], {}, "agree", "4% over the bound"),
        ([least("mine", 104), stopped(104, 80)], {}, "undecided", "30% over the bound"),
        ([least("mine", 104), stopped(90, 80)], {}, "disagree", "30% over the bound"),
        ([least("mine", 104), stopped(None, None)], {}, "undecided", "the best found"),
        ([least("mine", 104), least("yours", 104)], {}, "undecided", "the best found"),
        ([least("mine", 104), least("backtrack", 100)], {}, "agree", "4% over the best found"),
        ([least("mine", 100), least("backtrack", 104)], {}, "undecided", "the best found"),
        (
            [least("mine", 9), least("backtrack", 9), stopped(None, None)],
            {},
            "undecided",
            "the best found",
        ),
    ],
)
def test_a_gap_is_measured_from_what_is_known_of_the_least_cost(attempts, puzzle, verdict, shown):
    result = judged(*attempts, gap=0.05, **puzzle)
    assert result.verdict == verdict
    assert shown in (None, gap_range([gap(result, result.runs[0])]))


def test_what_a_stopped_model_had_is_checked_like_any_claim():
    alone = judged(stopped(110, 100))
    assert (alone.truth, alone.best, alone.bound, alone.cost) == ("solved", 110, 100, None)
    assert (alone.verdict, alone.reason) == ("undecided", "no solver finished")
    assert "missing a constraint" in judged(stopped(13, 1)).runs[0].message
    refuted = judged(least("mine", 90), stopped(110, 100))
    assert (wrong(refuted), refuted.bound) == (["cpsat"], None)


@pytest.mark.parametrize(
    ("attempt", "known", "gap", "verdict", "reason"),
    [
        (least("mine", 100), 100, 0, "agree", None),
        (least("mine", 104), 100, 0.05, "agree", None),
        (least("mine", 524.6111), 524.61, 0, "agree", None),
        (least("mine", 524.6), 524.61, 0, "disagree", "k.csv:1 is wrong"),
        (least("mine", 104), 105, 0.05, "disagree", "k.csv:1 is wrong"),
        (least("mine", -7), 7, 0, "disagree", "written as its negative"),
        (least("mine", 110), 100, 0.05, "disagree", "conflict"),
        (least("cpsat", 101), 100, 0.05, "disagree", "conflict"),
        (stopped(120, 101), 100, 0, "disagree", "a bound of 101"),
        (Attempt(Run("mine", "unsolvable")), 100, 0, "disagree", "conflict"),
    ],
)
def test_a_published_cost_is_a_claim_that_convicts_nobody(attempt, known, gap, verdict, reason):
    result = judged(attempt, known={"cost": known}, gap=gap)
    assert (result.verdict, wrong(result)) == (verdict, [])
    assert reason in result.reason if reason else result.reason is None


def test_a_published_count():
    def verdict(attempt, count, limit=None):
        return judged(attempt, known={"count": count}, question="any", limit=limit).verdict

    assert verdict(Attempt(Run("mine", "unsolvable")), 0) == "agree"
    assert verdict(least("mine", 1), 0) == "disagree"
    assert verdict(least("mine", 1), 2) == "undecided"
    assert [verdict(yields(1, 2), count) for count in (1, 2, 3)] == [
        "disagree",
        "agree",
        "disagree",
    ]
    assert verdict(yields(1, 2, 3), 3, limit=2) == "agree"


@pytest.mark.parametrize(
    ("numbers", "fault"),
    [
        ((2, 1), None),
        ((1,), "it yields 1 solution, and misses a checked one: '2'"),
        ((1, 2, 1), "it yields one solution more than once: '1'"),
        ((1, 2, 13), "unlucky"),
        ((13, 2), "unlucky"),
        ((13, 1), None),
        (range(20, 20 + MOST_YIELDS), None),
    ],
)
def test_yielded_solutions_must_be_valid_distinct_and_all(numbers, fault):
    attempt = yields(*numbers)
    for _ in range(2):  # A hunt judges an attempt again as others come in.
        assert judged(attempt, question="any", hidden=["1", "2"]).runs[0].wrong == fault


def test_with_costs_the_cheapest_that_is_yielded_is_the_answer():
    assert judged(yields(12, 10, 11), least("cpsat", 10)).verdict == "agree"
    assert wrong(judged(yields(12, 11), least("cpsat", 10))) == ["mine"]
    assert wrong(judged(yields(*range(20, 20 + MOST_YIELDS)), least("cpsat", 10))) == []
