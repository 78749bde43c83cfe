"""Options that mean the same thing in every command."""

import argparse
from collections.abc import Iterable, Sequence
from typing import Any

from compare.cli import outputs
from compare.harness.registry import ALIASES, PUZZLES, is_file, puzzle_named
from compare.harness.request import CONNECTING, configure
from compare.harness.results.model import Settings
from puzzles.errors import InputError
from puzzles.record import Puzzle, Stage

_PUZZLE_OPTION = "puzzle_option_"
_SETTINGS = (
    "seed",
    "timeout",
    "memory",
    "count_solutions",
    "any_length",
    "certify",
    "repeat",
    "one_process",
    "sizes",
)
_ANY_FILE = "FILE.py"
MOST_JOBS = 256


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text)):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def amount(text: str) -> float:
    try:
        if 0 <= float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 up, such as 1.5, not {text!r}")


def _jobs(text: str) -> int:
    if positive(text) > MOST_JOBS:
        raise argparse.ArgumentTypeError(f"at most {MOST_JOBS}")
    return int(text)


_SHARED: dict[str, dict[str, Any]] = {
    "--seed": {"type": int, "metavar": "S", "help": "for generators and solvers (default 0)"},
    "--timeout": {"type": amount, "metavar": "SECONDS", "help": "for each run (default 60)"},
    "--memory": {
        "type": positive,
        "metavar": "MB",
        "help": "for each run (default: 4096 or what fits)",
    },
    "--jobs": {"type": _jobs, "metavar": "N", "default": 1, "help": "runs at once (default 1)"},
    "--json": {
        "action": outputs.Writes,
        "help": "write JSON; - for standard output",
    },
    "--junit": {
        "action": outputs.Writes,
        "kind": outputs.JUNIT,
        "help": "write JUnit XML; - for standard output",
    },
    "--python": {"metavar": "PROGRAM", "help": "the Python that runs your Python solvers"},
    "--connection": {
        "metavar": "'KEY=VALUE ...'",
        "help": "how your solver is called and read, in place of probing for it",
    },
    "--adapter": {"metavar": "FILE", "help": "one adapter for every solver, in place of probing"},
    "--any-length-for": {
        "action": "append",
        "metavar": "NAME",
        "help": "this algorithm's paths need not be shortest; repeatable",
    },
    "--encoding": {"metavar": "NAME", "help": "of the files read (default UTF-8)"},
    "--size": {"metavar": "SIZE", "help": "ROWSxCOLUMNS, or a number for a puzzle's file"},
    "--count-solutions": {"type": positive, "metavar": "LIMIT", "help": "count, up to LIMIT"},
    "--any-length": {"action": "store_true", "help": "paths need not be shortest"},
    "--certify": {"action": "store_true", "help": "prove each no, and check the proof"},
}
SOLVING = (
    "--seed",
    "--timeout",
    "--memory",
    "--jobs",
    "--json",
    "--encoding",
    "--size",
    "--python",
    "--connection",
    "--adapter",
)
QUESTIONS = ("--count-solutions", "--any-length", "--any-length-for", "--certify")
_ONLY_FOR = {"--count-solutions": "any", "--any-length": "shortest", "--any-length-for": "shortest"}
"""The help of a puzzle with another question leaves these out."""


def add(
    parser: argparse.ArgumentParser, *names: str, json: outputs.Kind = outputs.RESULTS, **helps: str
) -> None:
    """`json` is what --json writes. `helps` replaces the help of some of them."""
    for name in names:
        shared: dict[str, Any] = _SHARED[name] | ({"kind": json} if name == "--json" else {})
        about = helps.get(name[2:], shared["help"])
        if name in _ONLY_FOR and parser.get_default("question") not in (None, _ONLY_FOR[name]):
            about = argparse.SUPPRESS
        shared["help"] = about
        parser.add_argument(name, **shared)


def add_puzzle(parser: argparse.ArgumentParser, words: Sequence[str], *stages: Stage) -> None:
    """PUZZLE, and the options of the one that `words` begins with, or else of all."""
    everyone = [*PUZZLES, *ALIASES, _ANY_FILE]
    parser.add_argument("puzzle", metavar="PUZZLE", help=", ".join(everyone))
    named = [word for word in words[:1] if word in everyone or is_file(word)]
    if named and not is_file(named[0]):
        parser.set_defaults(question=puzzle_named(named[0]).question)
    added = set()
    for puzzle in map(puzzle_named, named or [*PUZZLES, _ANY_FILE]):
        group = parser.add_argument_group(f"{puzzle.name} options")
        for option in puzzle.options:
            if set(stages).intersection(option.stages) and option.name not in added:
                added.add(option.name)
                kind: dict[str, Any] = (
                    {"metavar": option.metavar} if option.metavar else {"action": "store_true"}
                )
                destination = _PUZZLE_OPTION + option.name.replace("-", "_")
                about = option.help.replace("%", "%%")
                group.add_argument(f"--{option.name}", dest=destination, help=about, **kind)


def settings_of(
    args: argparse.Namespace, stages: Iterable[Stage], solvers: Sequence[str] = ()
) -> tuple[Puzzle[Any], Settings]:
    typed = vars(args)
    options = {
        key.removeprefix(_PUZZLE_OPTION): value
        for key, value in typed.items()
        if key.startswith(_PUZZLE_OPTION)
        or key in ("size", "encoding", "any_length_for", *CONNECTING)
    }
    return configure(args.puzzle, options, stages, solvers, **{k: typed.get(k) for k in _SETTINGS})


def take_size(args: argparse.Namespace, size: str | None) -> None:
    """SIZE may be given by position or with --size."""
    if size and args.size and size != args.size:
        raise InputError(f"two sizes: {size} and --size {args.size}")
    args.size = size or args.size
