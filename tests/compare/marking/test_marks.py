"""Scores, tables and reports, from records that need no hunt."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from compare.harness.process import room
from compare.hunt.huntfile import FindingRecord, HuntRecord, SolverRecord, Tally, as_json
from compare.hunt.scores import score_of
from compare.marking import assignment, sheet
from compare.marking.assignment import Algorithm, Assignment
from compare.marking.gradescope import as_gradescope
from compare.marking.journal import Marked
from compare.marking.marks import mark_of, not_yet
from compare.marking.merging import with_marks
from puzzles.errors import InputError


def solver(name="a.py", label=None, failing=(), detail="why"):
    kinds = {kind: Tally(int(kind not in failing), 1) for kind in ("easy", "hard")}
    findings = [FindingRecord(label, detail, kinds=list(failing))] if label else []
    record = SolverRecord(name, label or "pass", 2, 2, 0.0, detail, "", {}, [], 0, [], findings)
    record = replace(record, kinds=kinds, marked=list(kinds))
    return replace(record, score=score_of(record))


def hunt(*solvers):
    return with_marks(HuntRecord(2, "sudoku", 0, list(solvers)))


@pytest.mark.parametrize(
    "label", ["other convention", "untested", "unsettled", "too few cases", "cannot connect"]
)
def test_a_hunt_that_proves_nothing_gives_no_score(label):
    record = solver(label=label)
    mark = mark_of("a.py", [record], {"a.py": ""})
    assert (mark.result, mark.score) == ("needs a look", None)
    results = json.loads(as_gradescope(Marked(mark, "a.py", [record], [record])))
    assert (results["score"], results["tests"]) == (0, [])
    assert "instructor" in results["output"]


def test_every_fault_costs_something_and_kinds_have_weights():
    assert solver(label="keeps state").score == 0.6667
    assert solver(label="too slow", failing=["hard"]).score == 0.5
    assert score_of(solver(label="wrong", failing=["hard"]), {"easy": 3}) == 0.75
    assert score_of(solver(label="wrong", failing=["hard"]), {"easy": 1e6}) < 1


@pytest.mark.parametrize(
    ("function", "algorithm"),
    [
        ("breadthFirstSearch", "bfs"),
        ("solve_bfs", "bfs"),
        ("astar", "A*"),
        ("aStarSearch", "A*"),
        ("a_star_misplaced", "a_star misplaced"),
        ("ida_star", None),
        ("greedy_bfs", None),
        ("iddfs", None),
        ("dig", "dfs"),
        ("digits", None),
        ("solve", None),
    ],
)
def test_an_algorithm_is_known_by_its_usual_names(function, algorithm):
    asked = dict.fromkeys(["bfs", "A*", "a_star misplaced"], Algorithm())
    asked["dfs"] = Algorithm(names=("dig",))
    assert Assignment(asked).algorithm_of(function) == algorithm


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[algorithm]\nbfs = 1", "unknown field `algorithm`"),
        ("[algorithms]\nbfs = -1", "0 or more"),
        ("[algorithms]\nbfs = 0", "above 0"),
        ("[kinds]\nhard = nan", "0 or more"),
        ("[kinds]\nhard: 1", "line 2"),
        ("starter = ['gone.py']", "no such starter file"),
        ("adapter = 'gone.adapter.py'", "no such adapter"),
    ],
)
def test_a_bad_assignment_is_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        assignment.read(write("hw.toml", text))


def test_a_table_keeps_what_the_instructor_wrote_in_a_spreadsheet(tmp_path):
    lines = sheet.as_csv(hunt(solver("a.py"), solver("b.py", "wrong", ["hard"]))).splitlines()
    edited = [
        f"{line},{cell}" for line, cell in zip(lines, ["remark", "good", "late"], strict=True)
    ]
    path = tmp_path / "marks.csv"
    path.write_text("\r\n".join(edited).replace(",", ";").replace("1.0", "0,9"), "utf-8-sig")
    header, first, second = sheet.as_csv(hunt(solver("b.py")), sheet.read(path)).splitlines()
    assert [header, first] == path.read_text("utf-8-sig").splitlines()[:2]
    assert second.startswith("b.py;pass;")
    assert second.endswith(";late")


def test_a_report_tells_hunts_of_one_name_apart_and_needs_no_latex_package(cli):
    Path("old.json").write_text(as_json(hunt(solver("[a].py", "wrong", ["hard"]))))
    Path("new.json").write_text(as_json(hunt(solver("[a].py"))))
    assert cli("report old.json new.json -o r.tex -o r.csv").code == 0
    names = sheet.read(Path("r.csv")).names
    assert names == ["[a].py (old.json)", "[a].py (new.json)"]
    latex = Path("r.tex").read_text()
    assert "\n{[}a{]}.py (old.json) & wrong & 50\\%" in latex
    assert "rule" not in latex


def test_a_report_of_an_interrupted_marking_says_so_until_the_rest_is_given(cli):
    record = hunt(solver("a.py"))
    record.marks.append(not_yet("b.py"))
    Path("first.json").write_text(as_json(record))
    Path("rest.json").write_text(as_json(hunt(solver("b.py"))))
    done = cli("report first.json -o r.html -o r.md -o r.tex -o r.csv")
    assert done.err.startswith("INTERRUPTED: 1 of 2")
    assert all("interrupted" in path.read_text() for path in Path().glob("r.*"))
    assert cli("report first.json rest.json -o r.md").err.startswith("PASS: 2 submissions")


@pytest.mark.parametrize(
    ("group", "file"),
    [
        ("0::/", "memory.max"),
        ("0::/pod/job", "pod/memory.max"),
        ("4:cpu,memory:/docker/f00", "memory/memory.limit_in_bytes"),
    ],
)
def test_a_containers_memory_is_known(write, tmp_path, group, file):
    write("proc/self/cgroup", f"{group}\n")
    write("sys/fs/cgroup/pod/job/memory.max", "max\n")
    write(f"sys/fs/cgroup/{file}", f"{768 * 2**20}\n")
    assert room.total_mb(tmp_path) == 768
