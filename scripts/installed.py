"""Use Crosscheck as a user gets it: installed in a new environment, with an empty cache.

It runs every command that README.md shows, outside the checkout, and then those of `ALSO`. It takes
minutes, since every kernel is compiled.

    python -m scripts.installed wheel git
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from compare.cli.dispatch import COMMANDS

ROOT = Path(__file__).parents[1]
ALSO = (
    "compare run sudoku -n 2",
    "compare generate sudoku -n 300 --difficulty easy | compare solve sudoku",
    "compare run 15-puzzle -n 2 -s fast --any-length",
    "compare run command -n 3",
    r"printf '..\n..\n\nAB\nCD\nAC\nDB\n' | compare solve crossword --proofs proofs",
    "compare verify proofs",
    "compare words 'c?t' --words en",
    "compare run sudoku -n 1 -s backtracking.adapter.py -s cpsat",
    "compare solvers",
    "crosscheck --version",
)
"""The commands and compiled solvers that the README may leave out."""
_LONGEST = 1200


def readme_commands() -> list[str]:
    """Without `uv run`, comments, and the lines that are about the checkout."""
    blocks = re.findall(r"```(sh|console)\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    commands = []
    for kind, block in blocks:
        for line in block.replace("\\\n", " ").splitlines():
            typed = re.sub(r"^\$ |.*\buv run |(^|\s+)# .*", "", line)
            if (kind == "sh" or line.startswith("$ ")) and re.search(r"(^|\| )compare ", typed):
                commands.append(typed)
    return commands


def install(how: str, folder: Path) -> None:
    uv = os.environ.get("UV") or shutil.which("uv") or sys.exit("installing needs uv")
    source, environment = folder / "source", folder / "environment"

    def call(*command: str | Path) -> None:
        subprocess.run(command, check=True, cwd=folder)

    unwanted = shutil.ignore_patterns(".*", "*.egg-info", "__pycache__", "build")
    shutil.copytree(ROOT, source, ignore=unwanted)
    if how == "wheel":
        call(uv, "build", "-q", "--wheel", "--python", sys.executable, "-o", folder, source)
        wanted = str(next(folder.glob("*.whl")))
    else:
        git = "git", "-C", str(source), "-c", "user.name=test", "-c", "user.email=test@invalid"
        for words in ("init -q", "add -A", "commit -q --no-gpg-sign -m source"):
            call(*git, *words.split())
        wanted = f"git+{source.as_uri()}"
    tested = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["uv"]
    (folder / "pins.txt").write_text("\n".join(tested["constraint-dependencies"]))
    call(uv, "venv", "-q", "--python", sys.executable, environment)
    call(uv, "pip", "install", "-q", "--compile", "-p", environment, "-c", "pins.txt", wanted)
    shutil.copytree(source / "examples", folder / "work" / "examples")
    shutil.rmtree(source)


def fault_of(command: str, folder: Path) -> str | None:
    """What is amiss when this is typed. A hunt may well find the bug that it is there to show."""
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    environment["PATH"] = f"{folder / 'environment' / 'bin'}{os.pathsep}{environment['PATH']}"
    environment["CROSSCHECK_CACHE"] = str(folder / "cache")
    if command.startswith("compare serve"):
        return _fault_of_server(command, folder / "work", environment)
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder / "work",
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=_LONGEST,
        check=False,
    )
    allowed = (0, 1) if command.startswith("compare validate") else (0,)
    if done.returncode in allowed and not re.search("Traceback|crashed", done.stdout):
        return None
    return f"exit {done.returncode}\n{done.stdout[-2000:]}"


def _fault_of_server(command: str, work: Path, environment: dict[str, str]) -> str | None:
    words = [*shlex.split(command), "--port", "0"]
    with subprocess.Popen(
        words,
        cwd=work,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            assert server.stdout
            said = server.stdout.readline()
            if not (address := re.search(r"http://(127\.0\.0\.1|localhost):\d+\S*", said)):
                return said
            with build_opener(ProxyHandler({})).open(address[0], timeout=60) as page:
                return None if b"<html" in page.read() else "it serves no page"
        finally:
            server.terminate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="+", choices=("wheel", "git"))
    ways = parser.parse_args().ways
    commands = [*readme_commands(), *ALSO]
    if unused := COMMANDS.keys() - set(re.findall(r"compare (\w+)", "\n".join(commands))):
        sys.exit(f"add a use of {', '.join(sorted(unused))} to README.md or to ALSO")
    for how in ways:
        with TemporaryDirectory() as scratch:
            install(how, Path(scratch))
            for command in commands:
                began = time.monotonic()
                fault = fault_of(command, Path(scratch))
                print(f"{how} {time.monotonic() - began:4.0f} s  {command}", flush=True)
                if fault is not None:
                    print(fault)
                    return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
