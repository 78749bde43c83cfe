"""Several sizes, and the runs that are cut short or not made."""

import csv
import json
from pathlib import Path

import pytest

from compare.harness.campaign import schedule
from compare.harness.campaign.sizes import sizes_in
from compare.harness.process.builtin import Preparation
from compare.harness.process.pool import Pool
from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Run
from tests.support import HIDDEN_DEAD_END, ONE_SOLUTION


@pytest.fixture
def hopeless(monkeypatch):
    """`backtrack` times out at once above 4x4, or on a dead end. Lists the limits that it got."""
    real, limits = Pool.run, []

    def run(self, job, *others):
        is_easy = len(job.text) == 16 and job.text != HIDDEN_DEAD_END
        if job.spec.label != "backtrack" or is_easy or isinstance(job, Preparation):
            return real(self, job, *others)
        limits.append(job.timeout)
        return Attempt(Run("backtrack", "timeout", seconds=job.timeout, repeat=job.repeat))

    monkeypatch.setattr(Pool, "run", run)
    return limits


def statuses(results, solver="backtrack"):
    runs = (run for each in results["instances"] for run in each["runs"])
    return [run["status"] for run in runs if run["solver"] == solver]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("4x4..6x6", "4x4 5x5 6x6"),
        ("2x3..2x5", "2x3 2x4 2x5"),
        ("9,4..5,5", "4 5 9"),
        ("6x6,4", "4x4 6x6"),
    ],
)
def test_sizes(text, sizes):
    assert list(sizes_in(text)) == sizes.split()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("sudoku 9x9..4x4", "a range grows"),
        ("sudoku 4x4..", "a size is"),
        ("sudoku 4x4 99x99", "not 99x99"),
        ("crossword 3x3..4x9", "list the sizes"),
        ("crossword 1..999999999", "at most 200"),
        ("8-puzzle 3x3..4x4", "has one size"),
    ],
)
def test_bad_sizes(cli, words, cause):
    done = cli(f"run {words}")
    assert done.code == 2
    assert cause in done.err


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_solver_is_not_run_beyond_a_size_that_it_lost(cli, hopeless, jobs):
    done = cli(f"run sudoku 4x4 6x6 8x8 -n 2 -s backtrack -s fast --jobs {jobs} --json a.json")
    results = json.loads(Path("a.json").read_text())
    assert (done.code, hopeless) == (0, [60, 60])
    assert statuses(results) == ["solved"] * 2 + ["timeout"] * 2 + ["skipped"] * 2
    assert [each["size"] for each in results["instances"]][::2] == ["4x4", "6x6", "8x8"]
    assert "not run" in done.out
    assert "backtrack timed out on all of size 6x6" in done.out
    assert cli("check a.json").code == 0
    assert len(hopeless) == 4


def test_reports_show_growth(cli, hopeless):
    cli("run sudoku 4x4 6x6 8x8 -n 2 -s backtrack -s fast --json a.json")
    results = json.loads(Path("a.json").read_text())
    for number, each in enumerate(results["instances"]):
        each["runs"][1]["counters"] = {"nodes": 1000 + 2 * number}
    Path("a.json").write_text(json.dumps(results))
    assert cli("report a.json -o a.md -o a.tex -o a.html -o a.csv -o a.svg").code == 0
    for name in ("a.md", "a.tex", "a.html"):
        for words in ("not run", "timed out on all of size 6x6", "nodes", "1,009", "Too few"):
            assert words in Path(name).read_text()
    last = list(csv.DictReader(Path("a.csv").read_text().splitlines()))[-1]
    assert (last["size"], last["counters.nodes"]) == ("8x8", "1010")
    assert "median work" in Path("a.svg").read_text()


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_default_solver_is_stopped_once_the_instance_is_settled(cli, hopeless, write, jobs):
    write("two.txt", f"{HIDDEN_DEAD_END}\n{ONE_SOLUTION}")
    done = cli(f"run sudoku two.txt --jobs {jobs} --json a.json")
    assert statuses(json.loads(Path("a.json").read_text())) == ["stopped", "solved"]
    assert "backtrack was stopped on 1" in done.out
    [grace] = hopeless
    assert grace < 60


def test_the_gate_stops_nobody_and_runs_nothing_that_was_stopped(cli, hopeless, monkeypatch):
    cli("run sudoku 4x4 6x6 -n 1 --json a.json")
    before = Path("a.json").read_text()
    monkeypatch.setattr(schedule, "_MOST_GRACE", 1e-9)
    monkeypatch.setattr(schedule, "_TIMES_THE_SLOWEST", 0)
    done = cli("check a.json --update")
    assert (done.code, len(hopeless), Path("a.json").read_text()) == (0, 1, before)


def test_nobody_is_stopped_who_is_named_or_still_needed(cli, hopeless, write, monkeypatch):
    write("one.txt", HIDDEN_DEAD_END)
    cli("run sudoku one.txt -s fast -s cpsat -s backtrack")
    monkeypatch.setattr(schedule.Schedule, "_settle", lambda *_: False)
    assert statuses(cli("run sudoku one.txt --json -").json) == ["timeout"]
    assert hopeless == [60, 60]


def test_two_solvers_take_turns_to_go_first(cli, monkeypatch):
    real, order = Pool.run, []

    def run(self, job, *others):
        order.append(job.spec.label)
        return real(self, job, *others)

    monkeypatch.setattr(Pool, "run", run)
    cli("run sudoku 4x4 -n 2 -s naive -s naive")
    assert order[-4:] == ["naive", "naive #2", "naive #2", "naive"]
