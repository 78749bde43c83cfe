"""Choosing a command. Each is a module with `configure` and `execute`, loaded on demand."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

COMMANDS = {
    "validate": "hunt for your solver's wrong answers",
    "run": "cross-check solvers and time them",
    "check": "run a baseline or saved cases again, as a CI gate",
    "adapt": "write the file that says how your solver is called",
    "solve": "just the answer",
    "generate": "print instances as text",
    "verify": "check saved proofs again",
    "report": "turn results into HTML, CSV, Markdown, LaTeX or plots",
    "new": "write a puzzle file of your own, to start from",
    "make": "make a crossword to publish",
    "words": "look words up by pattern",
    "serve": "see the solvers work, in a browser",
    "solvers": "list the solvers, their options and limits",
}

_EPILOG = """\
commands:
{commands}

examples:
  compare validate sudoku mine.py                       is my solver right?
  compare run sudoku -s mine.py -s cpsat --json b.json  how fast is it?
  compare check b.json                                  is it still so?
  compare run crossword 12x12                           see the built-in ones

`compare COMMAND --help` lists a command's options.
exit codes: 0 fine, 1 wrong, 2 bad usage or input, 3 undecided, 4 internal fault"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")

    def print_help(self, file: object = None) -> None:
        """argparse's own would hide a failure to write."""
        print(self.format_help(), end="")


def _choose_command(words: Sequence[str]) -> str:
    parser = Parser(
        prog="compare",
        usage="compare COMMAND ...",
        description="Find out whether a puzzle solver is right, and how fast it is.",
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


def parser_of(name: str, words: Sequence[str]) -> Parser:
    command = import_module(f"compare.cli.{name}")
    parser = Parser(prog=f"compare {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser, words)
    return parser


def dispatch(line: Sequence[str]) -> int:
    name, words = _choose_command(line), line[1:]
    import logging

    from compare.cli import outputs
    from compare.cli.terminal import Messages

    logging.basicConfig(handlers=[Messages()])
    args = parser_of(name, words).parse_intermixed_args(words)
    outputs.check(args)
    return int(import_module(f"compare.cli.{name}").execute(args))
