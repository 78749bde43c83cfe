"""Merge results files, or the JSON of hunts, into a page, tables or plots. It runs no solver."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from compare.cli import options, outputs
from compare.cli.terminal import show_verdict, tell
from compare.harness.results import resultfile
from compare.harness.results.model import Exit
from compare.hunt import documents as hunt_documents
from compare.hunt import huntfile
from compare.hunt.standing import closing_line
from compare.marking.merging import merged
from compare.marking.sheet import as_csv
from compare.report import content, documents
from compare.report.latex import latex
from compare.report.merge import Report, merge
from puzzles.errors import InputError
from puzzles.files import write_atomically

_DOCUMENTS = {".csv": documents.spreadsheet, ".md": documents.markdown, ".tex": latex}
_HUNT_DOCUMENTS = {
    ".html": hunt_documents.page,
    ".csv": as_csv,
    ".md": hunt_documents.markdown,
    ".tex": hunt_documents.latex,
}

Files = Mapping[str, str | bytes]


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    parser.add_argument("results", nargs="+", metavar="RESULTS", help="files written by --json")
    parser.add_argument(
        "-o",
        "--output",
        action=outputs.Writes,
        kind=outputs.REPORTS,
        default=[],
        required=True,
        help="repeatable: .html, .csv, .md, .tex, or the plots as .svg or .pdf",
    )
    options.add(parser, "--encoding")


def execute(args: argparse.Namespace) -> Exit:
    # All are made before any is written, so that bad input leaves every old file as it was.
    hunt = merged(args.results, args.encoding)
    made, verdict = _of_hunt(hunt, args.output) if hunt else _of_results(args)
    for name, data in made.items():
        write_atomically(Path(name), data)
    show_verdict(verdict, sys.stderr)
    tell(f"Wrote {', '.join(made)}.")
    return Exit.OK


def _of_hunt(hunt: huntfile.HuntRecord, names: list[str]) -> tuple[Files, str]:
    for name in names:
        if Path(name).suffix.lower() not in _HUNT_DOCUMENTS:
            raise InputError(f"a hunt has no plots; choose {', '.join(_HUNT_DOCUMENTS)}", name)
    made = {name: _HUNT_DOCUMENTS[Path(name).suffix.lower()](hunt) for name in names}
    return made, closing_line(hunt)


def _of_results(args: argparse.Namespace) -> tuple[Files, str]:
    report = merge((name, resultfile.load(Path(name), args.encoding)) for name in args.results)
    made = {name: _render(report, Path(name).suffix.lower()) for name in args.output}
    return made, f"{report.verdict.upper()}: {' '.join(content.summaries(report))}"


def _render(report: Report, suffix: str) -> str | bytes:
    if suffix in _DOCUMENTS:
        return _DOCUMENTS[suffix](report)
    from compare.report import page, plots

    if suffix == ".html":
        return page.page(report)
    return plots.sheet(report, "svg" if suffix == ".svg" else "pdf")
