"""Merge results files into a page, tables or plots. It runs no solver."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from compare.cli import options
from compare.cli.terminal import show_verdict, tell
from compare.harness.results import resultfile
from compare.harness.results.model import Exit
from compare.report import content, documents
from compare.report.merge import Report, merge
from puzzles.errors import InputError
from puzzles.files import write_atomically

_DOCUMENTS = {".csv": documents.spreadsheet, ".md": documents.markdown, ".tex": documents.latex}
_SUFFIXES = (".html", *_DOCUMENTS, ".svg", ".pdf")


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument("results", nargs="+", metavar="RESULTS", help="files written by --json")
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        required=True,
        metavar="FILE",
        help="repeatable: .html, .csv, .md, .tex, or the plots as .svg or .pdf",
    )
    options.add(parser, "--encoding")


def execute(args: argparse.Namespace) -> Exit:
    options.check_outputs(args.output, args.results)
    for name in args.output:
        if Path(name).suffix.lower() not in _SUFFIXES:
            raise InputError(f"a report's name must end in one of {', '.join(_SUFFIXES)}", name)
    report = merge((name, resultfile.load(Path(name), args.encoding)) for name in args.results)
    # All are made before any is written, so that bad input leaves every old file as it was.
    made = {name: _render(report, Path(name).suffix.lower()) for name in args.output}
    for name, data in made.items():
        write_atomically(Path(name), data)
    show_verdict(f"{report.verdict.upper()}: {' '.join(content.summaries(report))}", sys.stderr)
    tell(f"Wrote {', '.join(made)}.")
    return Exit.OK


def _render(report: Report, suffix: str) -> str | bytes:
    if suffix in _DOCUMENTS:
        return _DOCUMENTS[suffix](report)
    from compare.report import page, plots

    if suffix == ".html":
        return page.page(report)
    return plots.sheet(report, "svg" if suffix == ".svg" else "pdf")
