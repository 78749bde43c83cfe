"""List the built-in solvers, with their options and limits."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict

from compare.cli import options, outputs
from compare.cli.terminal import show, wrap
from compare.harness.registry import PUZZLES, puzzle_named, solvers_of
from compare.harness.results.model import Exit
from puzzles.solving import Solver

_OUTSIDE = """\
Give options as in backtrack:order=mrv:inference=ac3. Your own solver is a
FILE, FILE:FUNCTION, a FOLDER or 'cmd:PROGRAM ARGUMENTS'."""


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument(
        "puzzle", nargs="?", metavar="PUZZLE", help="or a puzzle's FILE.py; default: all"
    )
    options.add(parser, "--json", json=outputs.SOLVERS)


def execute(args: argparse.Namespace) -> Exit:
    names = [puzzle_named(args.puzzle).name] if args.puzzle else list(PUZZLES)
    listing = {name: [asdict(solver) for solver in solvers_of(name).values()] for name in names}
    outputs.write(args.json, json.dumps(listing, ensure_ascii=False, indent=1) + "\n")
    if args.json != "-":
        for name in names:
            show(name)
            for solver in solvers_of(name).values():
                _show(solver)
            show()
        show(_OUTSIDE)
    return Exit.OK


def _show(solver: Solver) -> None:
    abilities = {
        "default": solver.default,
        "counts": solver.counts,
        "traces": solver.traces,
        "proves": solver.certifies,
        "may give up": not solver.complete,
        "unsound": solver.unsound,
    }
    tags = ", ".join(word for word, has in abilities.items() if has)
    show(f"  {solver.name}" + (f" ({tags})" if tags else ""))
    lines = [f"{solver.help}; work is {solver.work}"]
    if solver.limits:
        lines.append(f"limits: {solver.limits}")
    if solver.unsound:
        lines.append(f"unsound: {solver.unsound}")
    for setting in solver.settings:
        choices = "|".join(setting.choices) or "N"
        lines.append(f"{setting.name}={choices} (default {setting.default}): {setting.help}")
        lines += [
            f"{setting.name}={value} is unsound: {why}" for value, why in setting.unsound.items()
        ]
    show(wrap("\n".join(lines), " " * 6))
