"""Mean nodes and time by solution depth, for the 8-puzzle's textbook searches.

Prints two Markdown tables and writes a plot. Every answer goes through the judge.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from math import isnan, nan
from statistics import fmean

import compare
from compare.cli.options import positive
from compare.cli.terminal import progress
from compare.harness.results.model import Results
from compare.harness.results.summary import NOTHING, Totals, duration, totals
from compare.report import figures
from compare.text import markdown_table
from scripts import experiment

DEPTHS = (2, 4, 8, 12, 16, 20, 24)
SOLVERS = {
    "dfs": "Depth-first",
    "bfs": "Breadth-first",
    "astar:heuristic=misplaced": "A*, misplaced",
    "astar:heuristic=manhattan": "A*, Manhattan",
    "astar:heuristic=conflict": "A*, linear conflict",
}

Means = dict[str, list[float]]
"""For each solver, a mean at each depth."""


def mean(total: Totals, field: str) -> float:
    """NaN unless every board was solved: a mean of the easier ones would flatter the solver."""
    return fmean(getattr(run, field) if run.stands else nan for run in total.runs.values())


def table(title: str, depths: Sequence[int], means: Means, show: Callable[[float], str]) -> str:
    rows = [
        [str(depth), *(NOTHING if isnan(value) else show(value) for value in values)]
        for depth, *values in zip(depths, *means.values(), strict=True)
    ]
    return f"{title}:\n\n{markdown_table(['Depth', *SOLVERS.values()], rows, 0)}"


def plot(nodes: Means, seconds: Means, args: argparse.Namespace) -> None:
    with figures.figure(8, 3.8) as drawing:
        left, right = drawing.subplots(1, 2)
        for axes, means, title in ((left, nodes, "mean nodes"), (right, seconds, "mean time")):
            entries = [
                (axes.plot(args.depths, means[solver], **figures.line_style(number))[0], name)
                for number, (solver, name) in enumerate(SOLVERS.items())
            ]
            axes.set(yscale="log", title=title, xlabel="solution depth", xticks=args.depths)
        left.minorticks_off()
        left.yaxis.set_major_formatter("{x:,.0f}")
        figures.time_ticks(right.yaxis)
        figures.legend(drawing, entries, loc="outside lower center", ncols=len(entries))
        experiment.save(drawing, args.plot)


def measure(args: argparse.Namespace) -> list[Results]:
    args.depths = sorted(set(args.depths))
    measured = []
    with progress("8-puzzle", len(args.depths), " depths") as bar:
        for depth in args.depths:
            limits = {"n": args.n, "seed": args.seed, "timeout": args.timeout}
            measured.append(compare.run("8-puzzle", None, list(SOLVERS), depth=depth, **limits))
            bar.update()
    by_depth = [totals(results.instances) for results in measured]
    nodes, seconds = (
        {solver: [mean(each[solver], field) for each in by_depth] for solver in SOLVERS}
        for field in ("work", "seconds")
    )
    print(table("Mean nodes", args.depths, nodes, "{:,.0f}".format), end="\n\n")
    print(table("Mean time", args.depths, seconds, duration))
    plot(nodes, seconds, args)
    return measured


def main(argv: Sequence[str] | None = None) -> int:
    parser = experiment.parser_for(__doc__, "depth-experiment.svg", count=10, timeout=10)
    parser.add_argument("--depths", type=positive, nargs="+", default=DEPTHS, help="up to 31")
    return experiment.conduct(parser, argv, measure)


if __name__ == "__main__":
    sys.exit(main())
