"""Marking from the command line, as an instructor does."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from compare.harness.process import room, tree
from compare.marking import marker
from tests.compare.marking.download import LOOK, NAMES, ODD, RIGHT, WORK, WRONG, canvas
from tests.compare.marking.pages import page_of, replay, text_of
from tests.support import ROOT

THOROUGH = os.environ.get("CROSSCHECK_THOROUGH")
QUICKLY = "-n 12 --valid-only --hints none --csv marks.csv --feedback notes"


def test_a_download_is_marked_by_one_command(cli, rows, tmp_path):
    numbers = range(30) if THOROUGH else [5, 6, 9, 10, 15, 28, 29]
    Path("submissions.zip").write_bytes(canvas(numbers))
    done = cli(f"validate sudoku submissions.zip {QUICKLY}")
    marks = rows()
    assert {name: row["result"] for name, row in marks.items()} == {
        NAMES[number]: WORK[number][1] for number in numbers
    }
    assert len(list(Path("notes").iterdir())) == len(numbers)
    doubtful = re.findall(r"(?m)^  (\w+):", done.out.partition("need a look")[2])
    for number in numbers:
        row = marks[NAMES[number]]
        text = text_of(page_of(row))
        assert set(re.findall(r"student\d+_\d+", text)) == {NAMES[number]}
        assert not re.search(r"(?<![\w.])/\w+/", text)
        assert not re.search(r"shrunk|Established|Cross-checked|kind|wrapper|--connection", text)
        assert (row["score"] == "") == (row["result"] == LOOK) == (NAMES[number] in doubtful)
        assert ("No score yet" if row["result"] == LOOK else "Score: ") in text
        if row["result"] in ("wrong", "crashed") and (THOROUGH or number == 5):
            again = replay(page_of(row), WORK[number][0], tmp_path / f"home {number}")
            assert again.returncode == 1, again.stderr
            assert "DISAGREE" in again.stdout
    assert re.search(r"(?s)Score: 0%.*not compile.*sudoku.c, line 12", page_of(marks[NAMES[6]]))
    crash = text_of(page_of(marks[NAMES[10]]))
    assert re.search(r"(?s)Score: .*IndexError.*my solver.py, line 21.*--valid-only", crash)


def test_a_submission_sees_only_itself_and_the_starter_files(cli, write, rows):
    write("class/ann.py", WRONG)
    for name, source in (("bob", "ann"), ("cy", "given")):
        write(
            f"class/{name}.py", f"import {source}\ndef solve(board):\n return {source}.solve(board)"
        )
    write("given.py", RIGHT)
    cli(f"validate sudoku class/bob.py class/cy.py --starter given.py {QUICKLY}")
    bob, cy = rows().values()
    assert (bob["result"], bob["score"], cy["score"]) == (LOOK, "", "1.0")
    assert "ann.py" in bob["detail"]
    assert not re.search(r"\bann\b|fits", text_of(page_of(bob)))


def test_marking_one_student_again_changes_only_their_row_and_page(cli, write, rows):
    write("class/ann/sudoku.py", WRONG)
    write("class/bob/sudoku.py", WRONG)
    cli(f"validate sudoku class/ann class/bob {QUICKLY} --json all.json")
    before, pages = rows(), {path: path.read_text() for path in Path("notes").iterdir()}
    write("class/ann/sudoku.py", RIGHT)
    assert cli(f"validate sudoku ./class/ann/ {QUICKLY} --json all.json").code == 0
    after = rows()
    assert list(after) == list(before) == ["class/ann", "class/bob"]
    assert (after["class/ann"]["score"], after["class/bob"]) == ("1.0", before["class/bob"])
    changed = [path.name for path in Path("notes").iterdir() if path.read_text() != pages[path]]
    assert changed == [after["class/ann"]["page"]]
    marks = json.loads(Path("all.json").read_text())["marks"]
    assert [mark["result"] for mark in marks] == ["pass", "wrong"]
    assert "marks for sudoku" in cli("validate sliding class/ann --csv marks.csv").err


@pytest.mark.thorough
def test_a_marking_that_is_killed_says_so_and_can_be_resumed(cli, write, rows, tmp_path):
    calls, hold = tmp_path / "calls", write("hold", "")
    note = f"def solve(board):\n    open({str(calls)!r}, 'a').write('a')\n"
    write("a.py", WRONG.replace("def solve(board):\n", note))
    wait = f"    while __import__('os').path.exists({str(hold)!r}): __import__('time').sleep(0.1)\n"
    write("b.py", RIGHT.replace("    if any(", f"{wait}    if any("))
    line = f"validate sudoku a.py b.py {QUICKLY} --jobs 1 --timeout 99 --json a.json --junit a.xml"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-P", "-m", "compare", *line.split()]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        while not (Path("marks.csv").exists() and rows()["a.py"]["score"]):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGKILL)
    assert [row["result"] for row in rows().values()] == ["wrong", "interrupted"]
    assert json.loads(Path("a.json").read_text())["interrupted"]
    assert ElementTree.parse("a.xml").getroot().get("errors") == "1"
    assert "interrupted" in page_of(rows()["b.py"])

    hold.unlink()
    calls.unlink()
    assert cli(f"{line} --resume").code == 1
    assert not calls.exists()
    cli(line.replace("marks.csv", "through.csv"))
    resumed, through = (
        [row | {"seconds": ""} for row in rows(name).values()]
        for name in ("marks.csv", "through.csv")
    )
    assert resumed == through
    assert resumed[1]["result"] == "pass"
    write("a.py", RIGHT)
    assert cli(f"{line} --resume").code == 0


def test_the_default_memory_limit_fits_a_small_container(cli, write, monkeypatch):
    monkeypatch.setattr(room, "total_mb", lambda: 768)
    write("mine.py", RIGHT)
    results = cli("validate sudoku mine.py -n 12 --gradescope -").json
    assert "418 MB" in results["output"]
    assert cli("run sudoku 4x4 -n 1 -s fast --json -").json["settings"]["memory"] == 568


def test_a_page_names_a_puzzles_file_without_its_folder(cli):
    queens = ROOT / "examples/queens"
    cli(f"validate {queens}/queens.py {queens}/buggy.py -n 4 --hints none --feedback notes")
    [page] = Path("notes").iterdir()
    assert "compare run queens.py crosscheck-case.txt -s buggy.py" in page.read_text()
    assert str(ROOT) not in page.read_text()


def test_a_draft_that_is_put_right_gives_the_mark(cli, write, rows):
    write("class/ann/sudoku.py", ODD)
    write("class/ann/notes.txt", RIGHT)
    line = f"validate sudoku class/ann {QUICKLY} --resume"
    [draft] = re.findall(r"\S+\.adapter\.py", cli(line).out.partition("need a look")[2])
    assert "sudoku.py" in Path(draft).read_text()
    assert "cannot connect" in cli(f"validate sudoku {draft} -n 12").out
    cli(line)
    assert rows()["class/ann"]["result"] == LOOK
    Path(draft).write_text(
        "from adapt import load\nwork = load('notes.txt')\n"
        "def solve(grid):\n    return grid if work.solve(grid) else None\n"
    )
    assert cli(line).code == 0
    assert rows()["class/ann"]["score"] == "1.0"
    Path("class/ann/notes.txt").unlink()
    cli(line)
    assert rows()["class/ann"]["result"] == LOOK
    assert "notes.txt" in next(Path(draft).parents[1].glob("*.old.adapter.py")).read_text()


def test_a_lone_solver_that_cannot_be_connected_gets_a_draft(cli, write):
    write("mine.py", ODD)
    done = cli("validate sudoku mine.py --json hunt.json")
    assert "compare validate sudoku crosscheck-cases/mine.adapter.py" in done.out
    assert "../mine.py" in Path("crosscheck-cases/mine.adapter.py").read_text()
    assert "def solve" in json.loads(Path("hunt.json").read_text())["solvers"][0]["adapter"]


@pytest.mark.thorough
def test_a_page_shows_a_fix_only_on_request_and_never_where_it_is_saved(
    cli, write, rows, monkeypatch
):
    monkeypatch.setattr(marker, "locate", partial(marker.locate, seconds=90))  # On a busy machine.
    write("ann.py", WRONG)
    line = f"validate sudoku ann.py {QUICKLY}"
    cli(line.replace("--hints none", ""), hints=True)
    assert "ann.py:10" in page_of(rows()["ann.py"])
    assert "left + 3" not in page_of(rows()["ann.py"])
    done = cli(line.replace("none", "fix"))
    [patch] = Path("crosscheck-cases").glob("*.patch")
    assert str(patch) in done.out
    assert "left + 3" in page_of(rows()["ann.py"])
    assert ".patch" not in page_of(rows()["ann.py"])


def test_a_time_over_the_limit_is_shown_as_it_was_counted(cli, write, monkeypatch):
    monkeypatch.setattr(tree.Waiting, "excused", lambda self, elapsed: 0.9 * elapsed)
    write("mine.py", RIGHT + "import time\ndef late(grid):\n    time.sleep(0.4)\n    return grid")
    write(
        "my.adapter.py", "import adapt\ndef solve(grid):\n return adapt.load('mine.py').late(grid)"
    )
    write("full.txt", "1234341221434321\n")
    done = cli("run sudoku full.txt -s my.adapter.py --timeout 0.3 --json -")
    [run] = done.json["instances"][0]["runs"]
    assert run["status"] == "solved"
    assert run["seconds"] < 0.3
