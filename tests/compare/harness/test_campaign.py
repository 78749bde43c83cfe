import json
import os
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import psutil
import pytest

from compare.harness.process.pool import Pool
from compare.harness.results.attempt import Attempt
from compare.harness.results.journal import Journal
from compare.harness.results.model import Run
from puzzles.files import replacing
from tests.support import COMPARE, SOLVED, wait_until

PUZZLES = [SOLVED[:cell] + "." + SOLVED[cell + 1 :] for cell in range(16)]
RUN = "run sudoku puzzles.txt -s mine.py:solve -s naive"


@pytest.fixture
def calls(write, tmp_path):
    """A solver that logs its calls, and waits at the ninth puzzle while `hold` exists."""
    write("puzzles.txt", "\n".join(PUZZLES))
    write(
        "mine.py",
        f"""
        import os, sys, time
        def solve(text):
            print(f"work={{hash('seeded') % 9973}}", file=sys.stderr)
            with open("calls", "a") as log:
                log.write(text if len(text) == 17 else "")  # no probe is 4x4
            while text.strip() == {PUZZLES[8]!r} and os.path.exists("hold"):
                os.path.islink("held") or os.symlink(str(os.getpid()), "held")
                time.sleep(0.02)
            return {SOLVED!r}
        """,
    )
    return lambda: Counter((tmp_path / "calls").read_text().split())


def claims(results):
    return [
        (
            each["name"],
            each["verdict"],
            [(r["solver"], r["answer"], r["work"]) for r in each["runs"]],
        )
        for each in results["instances"]
    ]


def test_jobs_keep_the_order_and_the_results(cli, calls):
    assert claims(cli(f"{RUN} --jobs 3 --json -").json) == claims(cli(f"{RUN} --json -").json)


@pytest.mark.parametrize("output", ["--json out.json", ""])
def test_resume_after_a_kill_loses_and_repeats_nothing(cli, calls, tmp_path, write, output):
    hold = write("hold", "")
    process = subprocess.Popen([*COMPARE, *f"{RUN} {output}".split()])
    wait_until((tmp_path / "held").is_symlink)
    process.kill()
    process.wait()
    hold.unlink()
    if output:
        with (tmp_path / "out.json.journal").open("a") as journal:
            journal.write('[[8,0,0],{"run":{"sol')
        assert "other instances" in cli(f"{RUN} {output} --seed 1 --resume").err
    done = cli(f"{RUN} {output} --resume")
    assert done.code == 0
    assert "16 instances settled" in done.out
    assert calls() == Counter([*PUZZLES, PUZZLES[8]])
    if output:
        assert not (tmp_path / "out.json.journal").exists()
        assert cli(f"{RUN} {output} --resume").code == 0
        assert calls().total() == 17


def test_resume_does_not_trust_the_runs_of_an_edited_solver(cli, calls, write):
    assert cli(f"{RUN} --json out.json").code == 0
    write("mine.py", "def solve(text): return None")
    assert cli(f"{RUN} --json out.json --resume").code == 1


def test_starting_again_sets_the_earlier_runs_aside(tmp_path):
    path = tmp_path / "journal"
    for indexes in ([0, 1], [0]):
        journal = Journal(path, "campaign", resume=False)
        for index in indexes:
            journal.record((index, 0, 0), Attempt(Run("mine", "solved")))
        journal.close()
    assert list(Journal(path, "campaign", resume=True).finished) == [(0, 0, 0)]
    assert len(Journal(tmp_path / "journal.old", "campaign", resume=True).finished) == 2
    journal.discard()
    assert not list(tmp_path.iterdir())


def test_ctrl_c_before_any_run_ends_leaves_the_earlier_results(cli, calls, write, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Pool, "run", interrupt)
    path = write("out.json", earlier := '{"format": 1, "verdict": "agree"}')
    assert cli(f"{RUN} --json out.json").code == 130
    assert path.read_text() == earlier


def test_resume_runs_again_after_an_imported_file_changes(cli, write):
    write("one.txt", PUZZLES[0])
    write("mine.py", "from answers import ANSWER\ndef solve(text):\n    return ANSWER")
    write("answers.py", f"ANSWER = {SOLVED!r}")
    line = "run sudoku one.txt -s mine.py:solve -s naive --json out.json --resume"
    assert cli(line).code == 0
    write("answers.py", f"ANSWER = {'1' * 16!r}  # now wrong")
    assert cli(line).code == 1


def test_a_failed_write_leaves_the_old_file_whole(write, tmp_path):
    path = write("results.json", "old")

    def fail():
        with replacing(path) as stream:
            stream.write(b"half")
            raise OSError(28, "No space left on device")

    with pytest.raises(OSError, match=r"results\.json"):
        fail()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("results.json", "old")
    ]


@pytest.mark.thorough
def test_a_cluster_that_loses_a_worker_gives_the_same_results(
    cli, calls, write, tmp_path, survivors
):
    pytest.importorskip("distributed")
    write("grid.txt", "..\n..\n\nAB\nCD\nAC\nBD")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"

    def dask(words):
        common = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
        command = [Path(sys.executable).with_name("dask"), *f"{words} {common}".split()]
        as_a_nanny_sets = os.environ | {"PYTHONHASHSEED": "6640"}
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, env=as_a_nanny_sets)

    scheduler = dask(f"scheduler --port {port}")
    workers = [dask(f"worker {address} --nthreads 1 --no-nanny") for _ in range(2)]
    hold = write("hold", "")
    run = subprocess.Popen([*COMPARE, *f"{RUN} --scheduler {address} --json out.json".split()])
    held = tmp_path / "held"
    wait_until(held.is_symlink, 120)
    ancestors = {parent.pid for parent in psutil.Process(int(held.readlink().name)).parents()}
    [victim] = [worker for worker in workers if worker.pid in ancestors]
    victim.kill()
    victim.wait()
    hold.unlink()
    assert run.wait(120) == 0
    assert calls()[PUZZLES[8]] == 2
    remote = json.loads((tmp_path / "out.json").read_text())
    assert claims(remote) == claims(cli(f"{RUN} --json -").json)
    crossword = "run crossword grid.txt -s backtrack --json -"
    assert claims(cli(f"{crossword} --scheduler {address}").json) == claims(cli(crossword).json)
    servers = {scheduler.pid, *(worker.pid for worker in workers)}
    wait_until(lambda: {process.pid for process in survivors()} <= servers)

    held.unlink()
    hold.touch()
    command = [*COMPARE, *f"{RUN} --scheduler {address} --json lost.json".split()]
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: held.is_symlink() and (tmp_path / "lost.json.journal").exists(), 120)
    scheduler.kill()
    assert run.communicate(timeout=120)[1].splitlines()[1:] == [
        f"compare: {address}: the Dask scheduler was lost",
        "The same command with --resume continues from here.",
    ]
    assert run.returncode == 2
