import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

MARKUP = "<img src=x>"
CRASH = f"if not empty: raise ValueError('{MARKUP}')"


def test_a_class_gets_marks_pages_and_a_report(cli, sudoku_solver):
    names = [sudoku_solver("", "=1+1.py")]
    names += [sudoku_solver(CRASH, name) for name in ("ann.py", f"{MARKUP}.py")]
    Path("notes.txt").write_text("Handed in late.")
    line = " ".join(
        f"'{name}'"
        for name in [*names, "gone.py:solve", "ann.py:absent", "cmd:./gone", "notes.txt"]
    )
    outputs = "--jobs 2 --feedback notes --json all.json --junit all.xml --out cases"
    assert cli(f"validate sudoku {line} -n 15 {outputs}").code == 1

    with Path("cases/summary.csv").open() as stream:
        right, ann, twin, gone, *others = csv.DictReader(stream)
    assert (right["solver"], right["result"], right["score"]) == ("'=1+1.py:solve", "pass", "1.0")
    assert (ann["result"], ann["already full"], ann["one cell short"]) == ("crashed", "0.0", "1.0")
    assert float(ann["score"]) == pytest.approx(11 / 13, abs=1e-4)
    assert (gone["result"], gone["score"], gone["already full"]) == ("cannot start", "0.0", "")
    assert [row["result"] for row in others] == ["cannot start", "needs a look", "needs a look"]
    assert "ValueError" in ann["detail"]
    assert [ann["saved"]] == [twin["saved"]] == list(map(str, Path("cases").glob("*.txt")))
    assert all(name in cli("check cases --dry-run").err for name in names[1:])

    solvers = json.loads(Path("all.json").read_text())["solvers"]
    assert solvers[1]["kinds"]["already full"] == {"passed": 0, "tried": 1}
    assert ElementTree.parse("all.xml").getroot().get("failures") == "4"

    pages = {path.name: path.read_text() for path in Path("notes").iterdir()}
    assert len(pages) == 7
    page = pages[ann["page"]]
    assert solvers[1]["findings"][0]["input"] in page
    assert "compare run sudoku crosscheck-case.txt -s ann.py:solve" in page
    assert "&lt;img src=x&gt;" in page
    assert "1+1" not in page

    assert cli("report all.json -o r.html -o r.csv -o r.md -o r.tex").code == 0
    assert Path("r.csv").read_text() == Path("cases/summary.csv").read_text()
    reports = [Path(f"r.{suffix}").read_text() for suffix in ("html", "md", "tex")]
    assert all("ann.py:solve" in text for text in reports)
    assert not any(MARKUP in text for text in [*reports, *pages.values()])
    assert "no plots" in cli("report all.json -o r.svg").err


def test_gradescope_gets_a_test_for_each_kind(cli, sudoku_solver):
    results = cli(f"validate sudoku {sudoku_solver(CRASH)} -n 15 --gradescope -").json
    tests = {test["name"]: test for test in results["tests"]}
    assert sum(test["max_score"] for test in tests.values()) == pytest.approx(100)
    assert sum(test["score"] for test in tests.values()) == pytest.approx(results["score"], 1e-3)
    assert (tests["already full"]["status"], tests["already full"]["score"]) == ("failed", 0)
    assert "ValueError" in tests["already full"]["output"]
    assert results["output_format"] == results["test_output_format"] == "text"


def test_gradescope_hears_of_a_missing_submission_and_takes_only_one(cli):
    done = cli("validate sudoku gone.py:solve --gradescope - --csv marks.csv")
    assert "gone.py:solve,cannot start" in Path("marks.csv").read_text()
    assert (done.code, done.json["score"], done.json["tests"]) == (2, 0, [])
    assert "No such file" in done.json["output"]
    assert "one submission" in cli("validate sudoku fast naive --gradescope -").err


def test_the_json_of_version_1_0_gives_a_report(cli):
    old = Path(__file__).with_name("version-1.0.json")
    done = cli(f"report {old} -o r.html -o r.csv -o r.md")
    assert done.code == 0
    assert "it says unsolvable" in Path("r.html").read_text().lower()
    results = old.parents[1] / "released/format-1/sudoku.json"
    assert "own report" in cli(f"report {old} {results} -o r.html").err
