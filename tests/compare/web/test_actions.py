import pytest

from compare import api
from compare.harness.results.model import Run
from compare.web import actions
from tests.support import CLASH, HIDDEN_DEAD_END, ONE_SOLUTION, SOLVED, TWO_SOLUTIONS

WITH_MARGINS = ",,,,,\n,,,,,\n,,1,2,3,4\n,,3,4,1,2\n,,2,1,4,3\n,,4,3,2,1"


@pytest.mark.parametrize(
    ("action", "fields", "field", "cause"),
    [
        ("sudoku/solve", {}, "puzzle", "must be given"),
        ("sudoku/read", {"puzzle": "1234\n3412\n21z3\n4321"}, "puzzle", "line 3"),
        ("sudoku/read", {"puzzle": f"{'.' * 81}\n{'.' * 81}"}, "puzzle", "more than one"),
        ("sudoku/read", {"puzzle": "." * 100_001}, "puzzle", "100,000"),
        ("sudoku/read", {"puzzle": f"{'.' * 16}\n" * 16}, "puzzle", "all on one line"),
        ("sudoku/read", {"puzzle": WITH_MARGINS}, "puzzle", "all on one line"),
        ("sudoku/read", {"puzzle": "0123456789ABCDEF" * 16}, "puzzle", "count the values from 1"),
        ("sliding/read", {"board": "1 2 3 0\n1 2 0 3\ngoal\n1 2 3 0"}, "board", "as “Goal”"),
        ("sliding/read", {"board": "1 2 3 4 5 6 0", "rows": 3, "columns": 3}, "board", "a 3x3"),
        ("sliding/read", {"board": "1 2\n2 0", "rows": 3, "columns": 3}, "board", "2 appears"),
        ("sliding/read", {"board": "1 2 3 0", "goal": "1 2 2 0"}, "goal", "2 appears twice"),
        ("sliding/generate", {"goal": "1 2 3 0"}, "goal", "a 3x3"),
        ("sudoku/generate", {"size": 50}, "size", "4 to 25"),
        ("sudoku/generate", {"size": 4, "difficulty": "expert"}, "difficulty", "easy"),
        ("sudoku/generate", {"seed": True}, "seed", "whole number"),
        ("sudoku/compare", {"puzzle": CLASH, "timeout": 601}, "timeout", "1 to 600"),
        ("sliding/generate", {"rows": 33}, "rows", "1 to 32"),
        ("sliding/generate", {"columns": None}, "columns", "1 to 32"),
        ("sliding/generate", {"pocket": "no"}, "pocket", "true or false"),
        (
            "sliding/generate",
            {"rows": 1, "columns": 2, "scramble": "unsolvable"},
            "scramble",
            "two",
        ),
        ("sliding/solve", {"board": "1 1 2 0"}, "board", "tile 1 appears twice"),
        ("command/parse", {"sentence": " "}, "sentence", "no sentence"),
        ("command/compare", {"sentence": "меч " * 201}, "sentence", "200 words"),
    ],
)
def test_bad_input_names_its_field_and_cause(client, action, fields, field, cause):
    response = client.post(f"/api/{action}", json=fields)
    assert (response.status_code, response.json["field"]) == (400, field)
    assert cause in response.json["error"]
    assert "--" not in response.json["error"]


def test_a_difficulty_that_is_not_reached_is_called_as_the_page_calls_it(events, monkeypatch):
    monkeypatch.setattr("puzzles.sudoku.generator.ATTEMPTS", 0)
    assert events("sudoku/generate")[-1]["error"].endswith("lower “Difficulty”")


def test_a_sudoku_is_unique_or_not_or_unsolvable(ask):
    one, two, none = (
        ask("sudoku/solve", puzzle=puzzle)
        for puzzle in (ONE_SOLUTION, TWO_SOLUTIONS, HIDDEN_DEAD_END)
    )
    assert (one["solution"], one["unique"]) == ([int(digit) for digit in SOLVED], True)
    assert two["unique"] is False
    assert (none["solution"], none["unique"], none["run"]["outcome"]) == (None, None, "unsolvable")


def test_every_clashing_given_is_marked(ask):
    result = ask("sudoku/read", puzzle="11.." + "...3" + "..2." + "...2")
    assert result["marks"] == [[0, 0], [0, 1], [2, 2], [3, 3]]
    assert "row 1 has 1 twice" in result["reason"]


@pytest.mark.parametrize(
    ("run", "outcome"),
    [
        (Run("fast", "timeout"), "timeout"),
        (Run("fast", "solved", SOLVED, count=1, optimal=True, wrong="a rule"), "wrong"),
    ],
)
def test_only_an_answer_that_stands_is_shown(ask, monkeypatch, run, outcome):
    monkeypatch.setattr(api, "solve", lambda *arguments, **options: run)
    sudoku, board = ask("sudoku/solve", puzzle=ONE_SOLUTION), ask("sliding/solve", board="1 2 0 3")
    assert sudoku["run"]["outcome"] == board["run"]["outcome"] == outcome
    assert [sudoku["solution"], sudoku["unique"], board["moves"]] == [None] * 3
    assert not board["shortest"]


def test_a_search_that_is_cut_short_has_no_outcome(ask, monkeypatch):
    whole = ask("sudoku/watch", puzzle=ONE_SOLUTION)
    assert (whole["steps"][-1]["kind"], whole["run"]["outcome"]) == ("solution", "solved")
    monkeypatch.setattr(actions, "MOST_STEPS", 3)
    cut = ask("sudoku/watch", puzzle=ONE_SOLUTION)
    assert (cut["steps"], cut["run"]) == (whole["steps"][:3], None)


def test_a_comparison_streams_each_run_before_the_verdict(events):
    first, *runs, last = events("command/compare", sentence="возьми меч")
    assert first["names"] == [run["solver"] for run in runs] == ["backtrack", "cpsat", "sat"]
    assert last["verdict"] == "agree"
    assert [run["outcome"] for run in last["runs"]] == ["solved"] * 3


def test_sliding_boards_come_with_their_parity(ask):
    home = ask("sliding/generate", rows=2, columns=3, pocket=True, scramble="none")
    assert home["tiles"] == home["goal"] == [1, 2, 3, 4, 5, 6, 0]
    spoiled = ask("sliding/generate", scramble="unsolvable")
    assert not spoiled["solvable"]
    assert spoiled["reason"].startswith("parity")


@pytest.mark.parametrize(
    ("board", "fields", "shape", "goal"),
    [
        ("1 2 3 4 0 5", {"rows": 3, "columns": 2}, (3, 2, False), [1, 2, 3, 4, 5, 0]),
        ("1 2 3\n4 0 5", {"rows": 3, "columns": 2}, (2, 3, False), [1, 2, 3, 4, 5, 0]),
        ("1 2 0 3", {"rows": 3, "columns": 3, "goal": "first"}, (2, 2, False), [0, 1, 2, 3]),
        ("2 1 4 3", {"pocket": True}, (2, 2, True), [1, 2, 3, 4, 0]),
        ("1 2 0 3", {"goal": "3 2 / 1 0"}, (2, 2, False), [3, 2, 1, 0]),
        ("1 2\n0 3\n\n1 2\n3 0", {"goal": "first"}, (2, 2, False), [1, 2, 3, 0]),
    ],
)
def test_the_fields_stand_in_for_what_a_boards_text_does_not_say(ask, board, fields, shape, goal):
    read = ask("sliding/read", board=board, **fields)
    assert ((read["rows"], read["columns"], read["pocket"]), read["goal"]) == (shape, goal)


def test_each_word_has_its_role(ask):
    (reading,) = ask("command/parse", sentence="привяжи лошадь к забору")["readings"]
    roles = [(word["base"], word["role"]) for word in reading["commands"][0]]
    assert roles == [
        ("привязать", "verb"),
        ("лошадь", "main"),
        ("к", "second"),
        ("забор", "second"),
    ]


def test_a_terminals_backticks_become_quotes(ask, client):
    result = ask("sliding/compare", board="1 2 3 4 5 6 8 7 0")
    assert "the goal here is “last”" in result["reason"]
    refused = client.post("/api/sudoku/read", json={"puzzle": '{"kind": ["ipuz.org/sudoku"]}'})
    assert "“puzzle”" in refused.json["error"]
