"""Probe a solver, and write the short Python file that says how it is called and read."""

import argparse
import shlex
from collections.abc import Sequence
from pathlib import Path

from compare.cli import options, outputs
from compare.cli.terminal import show, tell
from compare.harness.adapters import files
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.results.model import Exit
from compare.harness.sources import ADAPTER_ENDING
from compare.harness.specs import CannotConnect, Outside
from puzzles.errors import InputError
from puzzles.files import write_atomically


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "hunt", "dialect")
    add = parser.add_argument
    add("solver", metavar="SOLVER", help="a source file, FILE:FUNCTION, a folder or 'cmd:PROGRAM'")
    about = f"it must not exist yet (default NAME{ADAPTER_ENDING}); - for standard output"
    add("-o", "--output", action=outputs.Writes, kind=outputs.NEW, help=about)
    options.add(parser, "--timeout", "--memory", "--size", "--python", "--connection")


def execute(args: argparse.Namespace) -> Exit:
    puzzle, settings = options.settings_of(args, ("hunt", "dialect"), [args.solver])
    path = Path(args.output or files.name_for(args.solver))
    with Pool() as pool:
        runner = Runner(puzzle, settings, pool)
        if not isinstance(spec := runner.specs[0], Outside) or spec.is_adapter:
            raise InputError("a built-in solver or an adapter needs no adapter", args.solver)
        if args.output != "-":
            if not path.name.endswith(ADAPTER_ENDING):
                raise InputError(f"an adapter's name ends in {ADAPTER_ENDING}", str(path))
            outputs.check_file(path, outputs.NEW)
        tell(f"Probing {args.solver}.")
        try:
            found = runner.outsiders.solvers_in(spec, or_guess=False).values()
        except CannotConnect as error:
            if not error.draft:
                raise
            tell(f"{args.solver}: {error.cause}\n{error.details}\n")
            _write(files.moved(error.draft, error.folder, path.parent), path)
            tell(files.how_to_finish(path, args.puzzle))
            return Exit.USAGE
    texts = {it.algorithm: files.moved(it.text, it.base, path.parent) for it in found}
    if len(texts) < len(found):  # Two files of a folder have a function of one name.
        texts = {
            f"{it.algorithm}_{at}": files.moved(it.text, it.base, path.parent)
            for at, it in enumerate(found, 1)
        }
    _write(files.merged(texts), path)
    if args.output != "-":
        tell(f"Wrote {path}. Change it if it is wrong, and run:")
        tell(f"  compare validate {shlex.quote(args.puzzle)} {shlex.quote(str(path))}")
    return Exit.OK


def _write(text: str, path: Path) -> None:
    show(text.rstrip("\n"))
    if str(path) != "-":
        write_atomically(path, text)
