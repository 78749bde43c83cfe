"""Check saved proofs again: .drat files beside their .cnf, and .path and .tree files."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from compare.cli import options
from compare.cli.terminal import indented, show, show_verdict, tell
from compare.harness.judging.verifying import proofs_at, verify_file
from compare.harness.results.model import Exit, worst
from puzzles.errors import InputError, as_flag
from puzzles.wording import plural


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="or a folder of them")
    options.add(parser, "--encoding")


def execute(args: argparse.Namespace) -> Exit:
    paths = dict.fromkeys(proof for path in args.files for proof in proofs_at(path))
    codes = Counter(_verify(path, args.encoding) for path in paths)
    proofs = plural(len(paths), "proof")
    if codes[Exit.WRONG]:
        show_verdict(f"FAIL: {codes[Exit.WRONG]:,} of {proofs} rejected.")
    elif not codes[Exit.USAGE]:
        show_verdict(f"PASS: {proofs} checked.")
    return worst(codes)


def _verify(path: Path, encoding: str | None) -> Exit:
    try:
        claim, fault, instance = verify_file(path, encoding)
    except InputError as error:
        tell(f"compare: {error.worded(as_flag)}")
        return Exit.USAGE
    show(f"{path}: rejected: {fault}" if fault else f"{path}: verified: {claim}")
    if instance:
        show(indented(instance))
    return Exit.WRONG if fault else Exit.OK
