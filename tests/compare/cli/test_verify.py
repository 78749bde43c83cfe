import json
from pathlib import Path

import pytest

from compare.harness.campaign.runner import Runner
from compare.harness.campaign.verdicts import judge_case
from compare.harness.process import builtin
from compare.harness.process.pool import Pool
from compare.harness.request import configure
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from puzzles.crossword.shipped import EDITIONS
from puzzles.source import Source
from tests.support import ONE_SOLUTION

WORDS = "AB\nBA\nAA\nBB"
NO_FILL = f"..\n..\n\n{WORDS}"
"""Which no plain certificate shows."""
TWO_FILLS = "..\n\nAB\nBA"


def findings(finished):
    return [
        (it["truth"], it["count"], it["evidence"]["count"] or it["evidence"]["truth"])
        for it in finished.json["instances"]
    ]


def test_a_no_is_proved_or_shown_false_without_being_asked(cli, write):
    write("grids.txt", f"{NO_FILL}\n---\n{TWO_FILLS}")
    done = cli("run crossword grids.txt -s backtrack --count-solutions 5 --json -")
    assert findings(done) == [("unsolvable", 0, "certificate"), ("solved", 2, "certificate")]
    assert done.code == 0
    assert [run["solver"] for run in done.json["instances"][0]["runs"]] == ["backtrack"]


def test_trees_are_saved_and_checked_again(cli, write):
    write("in/odd: grids.txt", f"{NO_FILL}\n---\n{TWO_FILLS}")
    done = cli("run crossword 'in/odd: grids.txt' -s fast --count-solutions 3 --proofs a/b")
    assert "Saved 2 proofs in a/b" in done.err
    none, two = sorted(Path("a/b").iterdir())
    assert none.name.startswith("odd-grids-txt-1-fast-")
    done = cli("verify a/b")
    assert done.code == 0
    assert "has no solution" in done.out
    assert "has exactly 2 solutions" in done.out

    heading, *steps = two.read_text().splitlines()
    for change, code, message in [
        ({"solutions": 1}, 1, "rejected: step 3 is a fill"),
        ({"solutions": -1}, 2, "heading"),
        ({"instance": ["..", ".."]}, 1, "rejected"),
        ({"puzzle": "mine.py"}, 2, "no known puzzle"),
        ({"puzzle": "sudoku"}, 2, "no resource"),
        ({"resource": {"name": "el", "sha256": "0"}}, 2, "this hash"),
        ({"format": "other"}, 2, "heading"),
    ]:
        two.write_text("\r\n".join([json.dumps(json.loads(heading) | change), *steps]))
        done = cli(f"verify {none} {two}")
        assert (done.code, "PASS" in done.out) == (code, False)
        assert message in done.out + done.err


def test_a_refuted_formula_is_saved_with_its_proof(cli, write):
    done = cli("solve sudoku --count-solutions 2 --proofs kept", ONE_SOLUTION)
    assert "a DRAT proof was checked: no other solution" in done.err
    cnf, drat = sorted(Path("kept").iterdir())
    assert cli(f"verify {cnf} {drat}").out.endswith("PASS: 1 proof checked.\n")
    *most, blocking = cnf.read_text().splitlines()
    cnf.write_text("\n".join(most))
    done = cli(f"verify {drat}")
    assert (done.code, "rejected: step " in done.out) == (1, True)
    cnf.write_text("\n".join([*most, blocking, "0"]))
    assert "declares" in cli(f"verify {drat}").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("verify a.txt", "a .drat file beside its .cnf"),
        ("verify missing.tree", "cannot read it"),
        ("verify lone.drat", "lone.cnf: cannot read it"),
        ("verify bare.drat", "p cnf"),
        ("verify bad.drat", "bad.cnf: line 2 is not a clause"),
        ("verify empty", "no .drat, .path or .tree"),
        ("solve sudoku a.txt --proofs a.txt", "this is a file"),
        ("run sudoku --proofs p --scheduler here", "--certify"),
    ],
)
def test_what_is_no_proof_is_bad_input(cli, write, line, message):
    for name in ("a.txt", "lone.drat", "bare.drat", "bare.cnf", "bad.drat", "empty/a.txt"):
        write(name, "0")
    write("bad.cnf", "p cnf 1 1\n1 x 0")
    done = cli(line)
    assert (done.code, message in done.err) == (2, True)


def test_a_check_that_runs_out_of_time_proves_nothing_and_says_so(cli, write, monkeypatch, caplog):
    receive = builtin.BuiltinWorker.receive

    def late(worker, limits):
        if (message := receive(worker, limits))[0] == "proofs":
            limits.took(float("inf"))
        return message

    monkeypatch.setattr(builtin.BuiltinWorker, "receive", late)
    write("grid.txt", NO_FILL)
    assert cli("run crossword grid.txt -s fast --certify --timeout 50").code == 3
    assert caplog.messages == [
        "grid.txt:1: fast: its proof was not checked: the check ran out of time after 50 s"
    ]


def test_the_refuter_s_evidence_convicts_and_its_failure_clears_nobody(monkeypatch):
    puzzle, settings = configure("crossword", {}, ["read"], ["backtrack"], count_solutions=3)

    def judged(words, run):
        [case] = puzzle.read(Source.from_text(f"..\n\n{words}"), {})
        return judge_case(runner, case, [Attempt(run)])

    with Pool() as pool:
        runner = Runner(puzzle, settings, pool)
        for words, count, complaint in [
            ("AB\nBA", 0, "it says unsolvable, but the checker accepts a solution"),
            (WORDS, 0, "it says unsolvable, but the checker accepts a solution"),
            ("AB\nBA", 1, "it counts 1, but a checked proof shows exactly 2"),
            (WORDS, 2, "it counts 2, but the checker accepts 3 distinct ones"),
        ]:
            status, answer = ("solved", "AB") if count else ("unsolvable", None)
            assert (
                judged(words, Run("backtrack", status, answer, count=count)).runs[0].wrong
                == complaint
            )
        for failure in (
            Run("fast", "timeout"),
            Run("fast", "solved", "AB", count=2, message="late"),
        ):
            monkeypatch.setattr(runner, "perform", lambda *_, run=failure: Attempt(run))
            claim = Run("backtrack", "solved", "AB", count=2)
            assert judged("AB\nBA", claim).verdict == "undecided"


def test_a_tree_is_shown_with_its_grid_and_with_whose_list_it_is(cli, write):
    heading = {"format": "crosscheck tree 1", "puzzle": "crossword", "solutions": 0}
    inline = {"instance": [".."], "resource": {"name": "en", "words": {}}}
    write("inline.tree", json.dumps(heading | inline) + "\n.\n")
    assert "from a list of 0 words given in the file\n  ..\n" in cli("verify inline.tree").out
    shipped = {"instance": ["QQQ."], "resource": {"name": "en", "sha256": EDITIONS["en"].key}}
    write("shipped.tree", json.dumps(heading | shipped) + "\n.\n")
    assert "no solution from the shipped list 'en'\n  QQQ.\n" in cli("verify shipped.tree").out


@pytest.mark.parametrize(
    ("steps", "code", "message"),
    [
        ("1 0\n0", 0, "verified"),
        ("3 0\n1 0\n0", 2, "step 1 is a RAT step, and those are not supported"),
        ("d -1 2 0\nd -1 -2 0\nd 1 2 0\n-1 0\n0", 1, "step 4 of the proof does not follow"),
        ("d 1 2 0\n1 0\n0", 1, "step 2 of the proof does not follow"),
        ("d 1 2 0\nd -1 2 0\nd -1 -2 0\n1 0\n0", 2, "step 4 is a RAT step"),
        ("a\x02\0a\0", 2, "binary DRAT is not supported"),
        ("0", 1, "step 1 of the proof does not follow"),
    ],
)
def test_a_rat_step_is_not_called_false(cli, write, steps, code, message):
    write("a.cnf", "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n")
    write("a.drat", steps)
    done = cli("verify a.drat")
    assert (done.code, message in done.out + done.err) == (code, True)


def test_a_sudoku_with_no_solution_gets_its_proof_unasked(cli, write):
    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    write("none.txt", "82" + hard[2:])
    done = cli("run sudoku none.txt -s fast --json -")
    assert (done.code, findings(done)) == (0, [("unsolvable", None, "certificate")])
    assert "DRAT" in done.json["instances"][0]["reason"]
    write("one.txt", hard)
    done = cli("run sudoku one.txt none.txt -s fast --count-solutions 2 --proofs kept --json -")
    assert findings(done) == [("solved", 1, "certificate"), ("unsolvable", 0, "certificate")]
    assert cli("verify kept").out.endswith("PASS: 2 proofs checked.\n")
