"""The search with `check` alone, and a model taken apart, in the test's own process."""

import json
from functools import partial

import pytest

from encoders.own import cpsat
from encoders.own.inspection import inspect
from puzzles.errors import InputError
from puzzles.own.challenge import LiveChallenger
from puzzles.own.code import Code
from puzzles.own.instance import Instance
from puzzles.own.rules import LiveRules
from puzzles.own.scrutiny import Scrutiny
from puzzles.solving import Request
from tests.support import ROOT


@pytest.fixture
def edited(write, tmp_path, monkeypatch):
    """An example's rules and challenger, after an edit."""
    monkeypatch.chdir(tmp_path)

    def load(name, old="", new="", extra=""):
        text = (ROOT / f"examples/{name}/{name}.py").read_text()
        assert old in text
        code = Code(write(f"{name}.py", text.replace(old, new) + extra))
        rules = LiveRules(code)
        models = partial(inspect, code) if "model" in code else lambda instance: None
        return rules, LiveChallenger(rules, models)

    return load


def by_model(rules, instance, **request):
    return cpsat.solve(Instance(instance, rules.file()), Request(**request))


SACK = '{"capacity": 5, "items": [[2, 3], [3, 4], [4, 5]]}'
BIG_SACK = json.dumps({"capacity": 30, "items": [[2, 3]] * 20})
CAGE = '{"n": 4, "cages": [[1, [0]]]}'
ALL_DIGITS = "    for unit in units(n):\n        model"
JUGS = '{"jugs": [2, 3], "target": 1}'


@pytest.mark.parametrize(
    ("name", "old", "new", "instance", "line"),
    [
        ("knapsack", "weight <= instance", "weight < instance", SACK, "weight < instance"),
        ("knapsack", "weight <= instance", "weight < instance", BIG_SACK, "weight < instance"),
        ("killer", ALL_DIGITS, f"    model.add(grid[0] != 1)\n{ALL_DIGITS}", CAGE, "grid[0] != 1"),
        ("jobshop", "var(0, horizon", "var(1, horizon", "[[[0, 2], [1, 2]]]", "var(1, horizon"),
        ("jobshop", "step[2] <= then", "step[2] < then", "[[[0, 2], [1, 2]]]", "step[2] < then"),
        (
            "jugs",
            "    model.minimize",
            "    model.add(plan[0] != 1)\n    model.minimize",
            JUGS,
            "plan[0] != 1",
        ),
    ],
)
def test_a_missed_answer_is_found_and_its_line_named(edited, name, old, new, instance, line):
    rules, challenger = edited(name, old, new)
    given = by_model(rules, instance).answer
    [better] = challenger.better(instance, given, ())
    checked = rules.check(instance, better)
    assert checked.fault is None
    assert given is None or checked.cost < rules.check(instance, given).cost
    blamed = challenger.forbidding(instance, better)[0]
    assert line in blamed.text
    assert blamed.text in rules.file().path.read_text().splitlines()[blamed.line - 1]


@pytest.mark.parametrize("name", ["queens", "knapsack", "killer", "jobshop", "jugs", "tour"])
def test_nothing_is_found_against_a_right_model(edited, name):
    rules, challenger = edited(name)
    for size in (2, 4):
        instance = rules.generate(size, "")
        assert challenger.better(instance.text, by_model(rules, instance.text).answer, ()) == []
        assert challenger.aim(instance).instance is None


def test_a_line_in_a_helper_and_a_constant_in_the_answer_are_named(edited):
    helper = "\ndef forbid(model, first):\n    model.add(first == 0)\n"
    _, challenger = edited(
        "knapsack", "    return taken", "    forbid(model, taken[0])\n    return taken", helper
    )
    assert [it.text for it in challenger.forbidding(SACK, "[1, 1, 0]")] == ["model.add(first == 0)"]
    _, challenger = edited("knapsack", "return taken", "return [0, *taken[1:]]")
    assert [it.text for it in challenger.forbidding(SACK, "[1, 1, 0]")] == [
        "return [0, *taken[1:]]"
    ]


def test_a_forbidden_answer_leads_to_an_instance_that_needs_it(edited):
    rules, challenger = edited("knapsack", "weight <= instance", "weight < instance")
    instances = (rules.generate(4, str(seed)) for seed in range(40))
    harmless = (
        it
        for it in instances
        if not challenger.better(it.text, by_model(rules, it.text).answer, ())
    )
    aimed = next(filter(None, (challenger.aim(it).instance for it in harmless)))
    assert challenger.better(aimed.text, by_model(rules, aimed.text).answer, ())


def test_breaking_a_symmetry_is_noted_and_no_fault(edited):
    rules, challenger = edited(
        "colouring",
        "    return colour\n\n\n",
        "    model.add(colour[0] == 0)\n    return colour\n\n\n",
    )
    scrutiny = Scrutiny(rules, challenger)
    assert not any(scrutiny.aim(rules.generate(4, str(seed))) for seed in range(3))
    assert "colouring.py:24 forbids the valid answer" in scrutiny.remarks()[0]


NO_MODEL = "\ndel model\ndef solve(instance): ..."


@pytest.mark.parametrize(
    ("name", "instance", "given", "samples", "cost"),
    [
        ("queens", '{"n": 4, "given": []}', None, ["[0, 2, 4, 1, 3]"], None),
        ("knapsack", SACK, "[0, 0, 1]", [], -7),
        ("jugs", JUGS, '["fill A", "pour A", "fill A", "pour A"]', ['["fill B", "pour B"]'], 2),
        ("tour", '{"cities": [[0, 0], [3, 4], [3, 0], [0, 4]]}', "[0, 1, 2, 3]", [], 14),
    ],
)
def test_with_no_model_answers_are_changed_and_listed(edited, name, instance, given, samples, cost):
    rules, challenger = edited(name, extra=NO_MODEL)
    [found] = challenger.better(instance, given, samples)
    assert (rules.check(instance, found).fault, rules.check(instance, found).cost) == (None, cost)


def test_another_order_of_a_set_is_not_another_answer(edited):
    _, queens = edited("queens", extra=NO_MODEL)
    assert len(queens.every('{"n": 4, "given": []}', "[1, 3, 0, 2]", ())) == 2
    pair = "\ndef check(i, a): return None if sorted(a) == [1, 2] else 'no'"
    _, sets = edited("queens", extra=NO_MODEL + pair)
    assert "[2, 1]" not in sets.every("{}", "[1, 2]", ())


@pytest.mark.parametrize("scale", [1e-6, 1e-9])
def test_small_fractions_are_optimised_exactly(edited, scale):
    rules, _ = edited("knapsack")
    items = [[2, 3 * scale], [3, 4 * scale], [4, 6 * scale], [5, 6.5 * scale]]
    assert by_model(rules, json.dumps({"capacity": 5, "items": items})).answer == "[1, 1, 0, 0]"


def test_answers_and_bounds_are_reported_as_costs(edited):
    rules, _ = edited("knapsack")
    reports = []
    outcome = by_model(rules, SACK, progress=lambda *report: reports.append(report))
    assert [answer for answer, _ in reports if answer][-1] == outcome.answer
    assert all(bound <= -7 for _, bound in reports)


def test_a_mistake_in_decode_is_named(edited):
    rules, _ = edited("jugs", "if step < len(MOVES)", "")
    with pytest.raises(InputError, match=r"jugs.py:\d+: decode raised IndexError"):
        by_model(rules, JUGS, progress=lambda *report: None)
