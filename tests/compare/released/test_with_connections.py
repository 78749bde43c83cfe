"""Files from the release that stored connections. They are never recorded again."""

import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "with-connections"
BASELINES = sorted(path.name for path in STORED.glob("*.json") if path.name != "hunt.json")
TOOLS = {"c": "cc", "cpp": "c++", "java": "javac", "js": "node"}


@pytest.fixture(autouse=True)
def _stored(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize("name", BASELINES)
def test_a_baseline_passes(cli, name):
    tool = TOOLS.get(Path(name).stem.rpartition("_")[2])
    if tool and not shutil.which(tool):
        pytest.skip(f"it needs {tool}")
    done = cli(f"check {name} --floor 1000000")
    assert (done.code, done.out.splitlines()[-1][:19]) == (0, "PASS: no regression")


@pytest.mark.thorough
def test_a_baseline_catches_a_solver_that_has_gone_wrong(cli):
    shutil.copy("no_boxes.py", "function.py")
    done = cli("check function_py.json")
    assert done.code == 1
    assert "function.py is wrong: box" in done.out


def test_saved_cases_still_catch_their_solvers(cli):
    done = cli("check cases")
    assert done.code == 1
    assert "no_boxes.py is wrong: box" in done.out
    assert "function.py is wrong" in done.out


def test_the_baselines_make_one_report(cli):
    assert cli(f"report {' '.join(BASELINES)} -o all.csv").code == 0
    runs = Path("all.csv").read_text()
    for solver in ("Board.java", "method.cpp", "own_goal.py", "filler.py", "folder"):
        assert f",{solver},solved," in runs


def test_a_hunt_makes_the_same_marks_and_a_page(cli):
    assert cli("report hunt.json -o marks.csv -o hunt.html").code == 0
    marks = Path("marks.csv").read_text()
    assert "no_boxes.py,wrong,4,5," in marks
    assert "function.py,unchecked givens,5,6," in marks
    assert "A right answer" in Path("hunt.html").read_text()


@pytest.mark.parametrize("ending", ["tree", "drat"])
def test_a_proof_holds(cli, ending):
    [proof] = Path("proofs").glob(f"*.{ending}")
    assert cli(f"verify {proof}").code == 0
