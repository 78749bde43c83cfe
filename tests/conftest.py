import io
import json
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

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True, scope="session")
def _children_hear_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and our children would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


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

    def run(line, stdin=""):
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
