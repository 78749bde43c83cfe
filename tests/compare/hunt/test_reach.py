"""What a hunt sees beyond one ordinary case in one fresh process."""

import pytest

import compare
from compare.harness.registry import puzzle_named
from compare.hunt import steering
from compare.hunt.findings import RARE_BRANCH, SEVERAL_CALLS
from puzzles.errors import Mention

BFS = """
from collections import deque
def solve(board):
    n, start = len(board), tuple(tile for row in board for tile in row)
    goal, queue, seen = (*range(1, n * n), 0), deque([(start, "")]), {start}
    while queue:
        state, path = queue.popleft()
        if state == goal:
            return path
        i = state.index(0)
        for move, j in zip("UDLR", (i - n, i + n, i - 1, i + 1)):
            if 0 <= j < n * n and (j // n == i // n or j % n == i % n):
                new = list(state)
                new[i], new[j] = new[j], 0
                if tuple(new) not in seen:
                    seen.add(tuple(new))
                    queue.append((tuple(new), path + move))
"""
REMEMBERS = "calls = solve.__dict__.setdefault('calls', []); calls.append(empty)\n"


def test_a_solver_that_keeps_state_gets_its_shortest_sequence_and_it_replays(cli, sudoku_solver):
    solver = sudoku_solver(REMEMBERS + "if empty > 1 and 0 in calls and 1 in calls: return None")
    done = cli(f"validate sudoku {solver} -n 12 --hints none --out cases --json -")
    [finding] = done.json["solvers"][0]["findings"]
    assert (done.code, finding["finding"], finding["kind"]) == (1, "keeps state", SEVERAL_CALLS)
    assert [min(line.count("."), 2) for line in finding["input"].splitlines()] == [1, 0, 2]
    assert cli(finding["replay"].removeprefix("compare ")).code == 1
    assert cli("check cases").code == 1


def test_state_that_shows_late_is_found_and_can_be_accepted(hunt):
    body = REMEMBERS + "if len(calls) > 14: return None"
    validation = hunt(body, n=60, skip_kind="hard")
    assert [finding.label for finding in validation.findings] == ["keeps state"]
    assert len(validation.gravest.before) == 14
    assert validation.advice == [Mention("skip-kind", SEVERAL_CALLS)]
    assert validation.score < 1


def test_a_fault_of_the_first_call_alone_is_not_hidden_by_later_calls(hunt):
    validation = hunt(REMEMBERS + "if len(calls) == 1 and not empty: return None", n=12)
    assert [finding.label for finding in validation.findings] == ["wrong"]


def test_a_bug_behind_a_rare_branch_is_found_by_cases_like_those_that_take_it(hunt, monkeypatch):
    for name in ("_SHARE", "_MOST_SECONDS"):  # Or the machine's load would decide what is traced.
        monkeypatch.setattr(steering, name, 100)
    body = """
        if empty < 4 and text[80] == ".":
            if empty > 1:
                return None
    """
    options = {"n": 160, "first": True, "valid_only": True, "skip_kind": ["hard", "nearly empty"]}
    validation = hunt(body, **options)
    assert validation.gravest.kind == RARE_BRANCH


def test_a_pass_names_the_lines_that_no_case_reached(cli, sudoku_solver, tmp_path):
    solver = sudoku_solver(
        "if empty > 81:\n    text += ''\n    return None\nif not empty:\n    pass"
    )
    done = cli(f"validate sudoku {solver} -n 12 --hints lines --json -")
    lines = (tmp_path / "mine.py").read_text().splitlines()
    first = lines.index("    if empty > 81:") + 2
    [solver] = done.json["solvers"]
    assert solver["not_run"] == [{"file": "mine.py", "line": line} for line in (first, first + 1)]
    assert f"reached mine.py:{first}–{first + 1}" in solver["notes"][0]


@pytest.mark.parametrize("body", ["", "if empty > 55: time.sleep(9)"])
def test_being_too_slow_for_the_extras_costs_no_case_and_no_mark(hunt, body):
    validation = hunt(body, n=32, timeout=1)
    assert (validation.passed, validation.score, len(validation.trials)) == (True, 1, 32)
    assert len(validation.marked) == 14
    assert ("deep search" in validation.left_out) or not body


def test_a_plain_search_for_any_size_passes_and_the_verdict_says_on_what(cli, write):
    write("bfs.py", BFS)
    done = cli("validate sliding bfs.py -n 14 --solvable-only --skip-kind trap-for-an-overestimate")
    assert done.code == 0
    verdict = done.out.splitlines()[-1]
    assert "Standard: shortest paths. Covered: 3x3, " in verdict
    assert "4x4, " in verdict
    assert "no other goal" in verdict


def test_any_length_is_advised_for_paths_that_are_only_too_long(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("long.py", BFS.replace("return path", "return path + 'UD'"))
    options = {"size": "2x2", "n": 12}
    assert compare.validate("sliding", "long.py", **options).advice == [Mention("any-length")]


def test_advice_is_withheld_if_a_case_that_it_brings_in_fails(hunt):
    """Without the clashing givens, the same number of cases reaches another kind."""
    [kind] = [it for it in puzzle_named("sudoku").hunt({}, 0, None) if it.name == "a guess to undo"]
    fatal = puzzle_named("sudoku").text(next(kind.cases))
    body = f"return 1 / 0 if {fatal!r} in text else Bug.givens_unchecked(text)"
    validation = hunt(body, n=15)
    assert [finding.label for finding in validation.findings] == ["unchecked givens"]
    assert validation.advice == []
