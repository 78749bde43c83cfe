"""Fill crosswords of the thesis's sizes and block shares, on raw and on chosen grids.

Prints a Markdown table and writes a plot. Every answer goes through the judge.
"""

import argparse
import sys
from collections.abc import Iterable, Sequence
from itertools import product
from math import inf
from statistics import median
from typing import NamedTuple

import compare
from compare.cli.options import positive
from compare.cli.terminal import progress
from compare.harness.results.model import Results, Run
from compare.harness.results.summary import Table, duration, totals
from compare.report import figures
from compare.text import markdown_table
from scripts import experiment

SIZES = (5, 6, 8, 10, 12, 15, 20)
SHARES = ("1/6", "1/3")
GRIDS = ("raw", "chosen")
SOLVERS = ("backtrack", "fast")


class Condition(NamedTuple):
    share: str
    grids: str
    size: int


def runs_of(results: Results, solver: str) -> list[Run]:
    return list(totals(results.instances)[solver].runs.values())


def median_seconds(runs: Sequence[Run]) -> float:
    """A run that did not answer rightly counts as endless, so that giving up is never fast."""
    return median(run.seconds if run.stands else inf for run in runs)


def table(measured: dict[Condition, Results]) -> Table:
    rows = []
    for (share, grids, size), results in measured.items():
        row = [share, grids, f"{size}×{size}"]
        for solver in SOLVERS:
            runs = runs_of(results, solver)
            answers = [run.status for run in runs if run.stands]
            counts = answers.count("solved"), answers.count("unsolvable"), len(runs) - len(answers)
            middle = median_seconds(runs)
            row += [" / ".join(map(str, counts)), "–" if middle == inf else duration(middle)]
        rows.append(row)
    columns = [(f"{solver}: filled / no fill / open", "Median") for solver in SOLVERS]
    return Table(["Blocks", "Grids", "Size", *(name for pair in columns for name in pair)], rows, 3)


def certified(everything: Iterable[Results]) -> str:
    denied = [
        each
        for results in everything
        for each in results.instances
        if any(run.status == "unsolvable" for run in each.runs)
    ]
    proved = sum(each.evidence["truth"] == "certificate" for each in denied)
    return f"Grids said to have no fill: {len(denied)}. Certified: {proved}."


def plot(measured: dict[Condition, Results], args: argparse.Namespace) -> None:
    with figures.figure(8, 5.6) as drawing:
        panels = drawing.subplots(2, len(SHARES), sharex=True, sharey="row")
        for share, (filled, timed) in zip(SHARES, panels.T, strict=True):
            entries = []
            for (number, solver), grids in product(enumerate(SOLVERS), GRIDS):
                series = [runs_of(measured[Condition(share, grids, n)], solver) for n in args.sizes]
                style = figures.line_style(number)
                if grids == "raw":
                    style.update(linestyle="--", markerfacecolor="white")
                # The first solver's marks are larger, to show where the lines coincide.
                style["markersize"] = 7 - 3 * number
                fills = [sum(r.stands and r.status == "solved" for r in runs) for runs in series]
                (line,) = filled.plot(args.sizes, fills, **style)
                timed.plot(
                    args.sizes, [min(median_seconds(r), args.timeout) for r in series], **style
                )
                entries.append((line, f"{solver}, {grids} grids"))
            limit = timed.axhline(args.timeout, color="grey", linestyle=":")
            filled.set(title=f"{share} blocks", ylim=(-0.06 * args.n, 1.06 * args.n))
            filled.yaxis.get_major_locator().set_params(integer=True)
            timed.set(yscale="log", xticks=args.sizes, xlabel="side of the grid")
            figures.time_ticks(timed.yaxis)
        panels[0, 0].set_ylabel(f"grids filled, of {args.n}")
        panels[1, 0].set_ylabel("median time to an answer")
        entries.append((limit, "time limit"))
        figures.legend(drawing, entries, loc="outside lower center", ncols=3)
        experiment.save(drawing, args.plot)


def measure(args: argparse.Namespace) -> list[Results]:
    args.sizes = sorted(set(args.sizes))
    conditions = [Condition(*each) for each in product(SHARES, GRIDS, args.sizes)]
    measured = {}
    with progress("crossword", len(conditions), " rows") as bar:
        for each in conditions:
            measured[each] = compare.run(
                "crossword",
                solvers=SOLVERS,
                n=args.n,
                seed=args.seed,
                timeout=args.timeout,
                size=each.size,
                blocks=each.share,
                raw=each.grids == "raw",
                words=args.words,
            )
            bar.update()
    print(markdown_table(*table(measured)))
    print(f"\n{certified(measured.values())}")
    plot(measured, args)
    return list(measured.values())


def main(argv: Sequence[str] | None = None) -> int:
    parser = experiment.parser_for(__doc__, "thesis-experiment.svg", count=5, timeout=1)
    parser.add_argument("--sizes", type=positive, nargs="+", default=SIZES, help="sides of grids")
    parser.add_argument("--words", default="el", help="the word list")
    return experiment.conduct(parser, argv, measure)


if __name__ == "__main__":
    sys.exit(main())
