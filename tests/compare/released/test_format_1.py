"""Files that users stored with a release. They are never recorded again: the code must adapt."""

import json
import shutil
from pathlib import Path

import pytest

from compare.harness.results import resultfile

STORED = Path(__file__).parent / "format-1"
RESULTS = sorted(path.name for path in STORED.glob("*.json"))


@pytest.fixture(autouse=True)
def _stored(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)


def holds(new, old):
    """Whether everything in `old` is still in `new`, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", RESULTS)
def test_results_open_whole(tmp_path, name):
    resultfile.save(resultfile.load(tmp_path / name), tmp_path / "again.json")
    again, stored = (json.loads((tmp_path / each).read_bytes()) for each in ("again.json", name))
    assert holds(again, stored | {"format": again["format"]})


def test_baselines_pass(cli):
    done = cli(f"check {' '.join(RESULTS)} --floor 1000000")
    assert (done.code, done.out.splitlines()[-1]) == (0, "PASS: no regression in 9 instances.")


def test_a_saved_case_still_catches_its_solver(cli):
    done = cli("check cases")
    assert done.code == 1
    assert "off the board" in done.out


def test_a_lexicon_reads_the_same(cli):
    done = cli("solve command --lexicon lexicon.toml", "будлани бокра и тихо убей скелета клинком")
    reading = "verb=будлануть main=бокр; verb=зарубить main=скелет tool=меч adverb=тихо"
    assert done.out.strip() == reading
