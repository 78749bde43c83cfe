import os
import subprocess
from pathlib import Path

import pytest

from compare.cli import dispatch
from tests.support import COMPARE

RUN = "run sudoku 4x4 -n 1 -s backtrack --json out.json"
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


def run(line, folder, **streams):
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run([*COMPARE, *line.split()], cwd=folder, env=buffered, text=True, **streams)


@needs_full
@pytest.mark.parametrize(
    ("line", "stream"), [("--help", "stdout"), ("--version", "stdout"), (RUN, "stderr")]
)
def test_a_full_output_is_exit_2(line, stream, tmp_path):
    with Path("/dev/full").open("w") as full:
        assert run(line, tmp_path, **{stream: full}).returncode == 2


@needs_full
@pytest.mark.thorough
def test_a_campaign_whose_output_was_lost_can_be_resumed(tmp_path):
    with Path("/dev/full").open("w") as full:
        lost = run(RUN, tmp_path, stdout=full)
    assert lost.returncode == 2
    assert "No space left on device\nThe same command with --resume" in lost.stderr
    again = run(f"{RUN} --resume", tmp_path)
    assert (again.returncode, again.stderr.splitlines()[0]) == (0, "Resuming after 1 finished run.")


def test_ctrl_c_that_a_library_disguises_is_still_ctrl_c(cli, monkeypatch):
    def half_imported(line):
        raise ImportError("could not import the C extension") from KeyboardInterrupt()

    monkeypatch.setattr(dispatch, "dispatch", half_imported)
    done = cli("solvers")
    assert (done.code, done.err) == (130, "interrupted\n")


def test_it_runs_as_a_module_beside_files_with_our_packages_names(write, tmp_path):
    for name in ("puzzles", "solvers", "encoders"):
        write(f"{name}.py", "raise SystemExit('the wrong one')")
    command = [word for word in COMPARE if word != "-P"]
    done = subprocess.run([*command, "solvers", "sudoku"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
