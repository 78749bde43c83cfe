"""Write a puzzle file that works, to change into your own."""

import argparse
import shlex
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from compare.cli import outputs
from compare.cli.terminal import show
from compare.harness.registry import is_file
from compare.harness.results.model import Exit
from puzzles.errors import InputError
from puzzles.files import write_atomically


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument("file", metavar="FILE.py", help="it must not exist yet")


def execute(args: argparse.Namespace) -> Exit:
    path = Path(args.file)
    if not is_file(args.file):
        raise InputError("a puzzle file's name ends in .py", args.file)
    outputs.check_file(path, outputs.NEW)
    write_atomically(
        path, resources.files("compare.cli").joinpath("templates/puzzle.txt").read_bytes()
    )
    name = shlex.quote(args.file)
    show(f"Wrote {args.file}. Try it, and then put your own rules in it:")
    show(f"  compare run {name} 6 -n 3")
    show(f"  compare validate {name} cpsat -n 100")
    return Exit.OK
