import io
import json
import os
import shlex
import signal
import sys
import textwrap
import uuid
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from compare.cli import main
from compare.harness.process import nursery
from compare.harness.registry import ALIASES, PUZZLES

ROOT = Path(__file__).parent.parent
LIBRARIES = ("numba", "ortools.sat.python.cp_model", "pysat.solvers")


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("CROSSCHECK_THOROUGH"):
        config.hook.pytest_deselected(items=[it for it in items if _is_thorough(it)])
        items[:] = [it for it in items if not _is_thorough(it)]


def _is_thorough(item):
    return item.get_closest_marker("thorough") is not None


@pytest.fixture(autouse=True, scope="session")
def _children_hear_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and our children would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def _nursery():
    """It has imported the libraries, and has run no solver."""
    shared = nursery._Nursery("sudoku", LIBRARIES)
    shared.users += 1
    yield shared, _environment()
    shared.leave()


@pytest.fixture(autouse=True)
def _import_the_libraries_once(request, monkeypatch, _nursery):
    """Importing them is most of a short command. Every worker is still a new fork, so no test sees
    another's state. Not where a test watches processes, or sets their environment."""
    (shared, usual), join = _nursery, nursery._join

    def join_the_shared_one(puzzle, *modules):
        if puzzle not in (*PUZZLES, *ALIASES) or _environment() != usual:
            return join(puzzle, *modules)
        with nursery._lock:
            shared.users += 1
        return shared

    if "survivors" not in request.fixturenames:
        monkeypatch.setattr(nursery, "_join", join_the_shared_one)


def _environment():
    return {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}


@pytest.fixture
def shared_data():
    """The public sets, which are kept beside the repository and not in it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin="", hints=False):
        """Looking for a faulty line takes seconds, so it is left out unless it is asked for."""
        if line.startswith("validate ") and "--hints" not in line and not hints:
            line += " --hints none"
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            code = main(shlex.split(line))
        except SystemExit as stop:
            code = stop.code
        return Finished(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), "utf-8")
        return path

    return write


@pytest.fixture
def survivors(monkeypatch):
    """Lists the live processes that were started, however indirectly, during this test."""
    mark = uuid.uuid4().hex
    monkeypatch.setenv("CROSSCHECK_TEST_MARK", mark)

    def marked():
        processes = psutil.process_iter(["environ"])
        return [
            p for p in processes if (p.info["environ"] or {}).get("CROSSCHECK_TEST_MARK") == mark
        ]

    yield marked
    for process in marked():
        process.kill()
