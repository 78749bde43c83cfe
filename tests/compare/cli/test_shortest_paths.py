import json
from pathlib import Path

import pytest

from compare.harness.campaign.runner import Runner
from compare.harness.campaign.verdicts import judge_case
from compare.harness.process.pool import Pool
from compare.harness.request import configure
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from puzzles.source import Source

BOARD = "0 12 4 11 13 5 1 7 3 6 14 8 2 10 15 9"
PATH = "RDLDDRUULURDLDRURRULLDLURDRRDLDRULLDRRULULDDLURDRR"
"""A shortest one, of 50 moves."""
DETOUR = PATH + "UD"


@pytest.fixture
def judged():
    puzzle, settings = configure("sliding", {}, ["read"], ["astar", "sat"])
    [case] = puzzle.read(Source.from_text(BOARD), {})
    with Pool() as pool:
        runner = Runner(puzzle, settings, pool)

        def judged(*runs):
            return judge_case(runner, case, [Attempt(run) for run in runs])

        judged.runner = runner
        yield judged


def test_two_moves_too_many_are_convicted_even_in_a_consensus(judged):
    result = judged(*(Run(name, "solved", DETOUR, optimal=True) for name in ("astar", "sat")))
    assert {run.wrong for run in result.runs} == {"its path has 52 moves, but a checked one has 50"}
    assert (result.cost, result.evidence["cost"], len(result.solution)) == (50, "certificate", 50)


@pytest.mark.parametrize(("length", "verdict"), [(48, "disagree"), (50, "agree"), (51, "disagree")])
def test_a_bare_length_is_judged(judged, length, verdict):
    assert judged(Run("astar", "solved", cost=length, optimal=True)).verdict == verdict


def test_a_search_that_is_stopped_settles_nothing(judged, monkeypatch, caplog):
    stopped = Attempt(Run("checker", "timeout", message="no answer within 60 s"))
    monkeypatch.setattr(judged.runner, "perform", lambda *_: stopped)
    for path in (PATH, DETOUR):
        assert judged(Run("astar", "solved", path, optimal=True)).verdict == "undecided"
    assert "the checker of shortest paths was stopped" in caplog.text


def test_a_claim_is_saved_and_checked_again(cli):
    done = cli("solve 15-puzzle --proofs kept", BOARD)
    assert (done.code, "checked: no shorter path" in done.err) == (0, True)
    [file] = Path("kept").iterdir()
    done = cli("verify kept")
    assert (done.code, "has 50 moves\n" in done.out, "13 14 15" in done.out) == (0, True, True)
    saved = json.loads(file.read_text())
    for change, code, message in [
        ({"path": DETOUR}, 1, "its path has 52 moves, but this one has 50"),
        ({"path": PATH[:-2]}, 1, "do not end at the goal"),
        ({"instance": [" ".join(map(str, range(25)))]}, 2, "cannot be checked"),
        ({"puzzle": "mine.py"}, 2, "no known puzzle"),
        ({"path": 50}, 2, "not a claim"),
    ]:
        file.write_text(json.dumps(saved | change))
        done = cli("verify kept")
        assert (done.code, message in done.out + done.err) == (code, True)


def test_a_default_run_has_random_boards_and_the_checker_settles_them(cli):
    done = cli("run 15-puzzle -s fast --json -")
    deep = [it for it in done.json["instances"] if (it["cost"] or 0) > 40]
    assert (done.code, [it["evidence"]["cost"] for it in deep]) == (0, ["certificate"] * 2)
