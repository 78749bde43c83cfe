"""The command line. Each command is a module with `configure` and `execute`, loaded on demand."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

COMMANDS = {
    "run": "cross-check solvers and time them",
    "solve": "just the answer",
    "generate": "print instances as text",
    "validate": "hunt for a solver's wrong answers",
    "check": "run a baseline or saved cases again, as a CI gate",
    "report": "turn results into HTML, CSV, Markdown, LaTeX or plots",
    "make": "make a crossword to publish",
    "words": "look words up by pattern",
    "serve": "see the solvers work, in a browser",
    "solvers": "list the solvers, their options and limits",
}

_EPILOG = """\
commands:
{commands}

examples:
  compare run crossword 12x12
  compare validate sudoku mine.py:solve
  compare make 12x12 -o puzzle.pdf

`compare COMMAND --help` lists a command's options.
exit codes: 0 fine, 1 wrong, 2 bad usage or input, 3 undecided, 4 internal fault"""

_BROKEN_PIPE = 141


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _choose_command(words: Sequence[str]) -> str:
    parser = Parser(
        prog="compare",
        usage="compare COMMAND ...",
        description="Solve puzzles in independent ways, and see who is right and how fast.",
        epilog=_EPILOG.format(
            commands="\n".join(f"  {name:10}{about}" for name, about in COMMANDS.items())
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", choices=COMMANDS, help=argparse.SUPPRESS)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    chosen = parser.parse_args(words[:1])
    if chosen.version:
        from importlib.metadata import version

        print("Crosscheck", version("puzzle-crosscheck"))
        parser.exit()
    if chosen.command is None:
        parser.exit(2, parser.format_help())
    return str(chosen.command)


def _dispatch(name: str, words: Sequence[str]) -> int:
    import logging

    from compare.cli.terminal import Messages

    logging.basicConfig(handlers=[Messages()])
    command = import_module(f"compare.cli.{name}")
    parser = Parser(prog=f"compare {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser, words)
    code = command.execute(parser.parse_intermixed_args(words))
    sys.stdout.flush()
    return int(code)


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _dispatch(_choose_command(words), words[1:])
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        _drop_output()
        return _BROKEN_PIPE
    except Exception as error:
        return _explain(error)


def _drop_output() -> None:
    """Or Python would try to write it again on exit, and change the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _explain(error: Exception) -> int:
    import traceback

    from compare.cli.terminal import tell
    from compare.harness.results.model import Exit
    from puzzles.errors import InputError, as_flag

    if isinstance(error, InputError):
        tell(f"compare: {error.worded(as_flag)}")
        return Exit.USAGE
    if isinstance(error, OSError) and error.filename:
        tell(f"compare: {error.filename}: {error.strerror}")
        return Exit.USAGE
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        _drop_output()
        tell(f"compare: cannot write: {error.strerror}")
        return Exit.USAGE
    traceback.print_exception(error)
    tell("compare: this is a fault in Crosscheck itself, not a verdict on any solver")
    return Exit.FAULT
