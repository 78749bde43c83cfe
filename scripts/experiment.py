"""What the experiment scripts share: their options, and how they end."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from compare.cli import options, outputs
from compare.cli.terminal import tell
from compare.harness.results.model import Exit, Results
from compare.harness.results.summary import closing_line
from compare.report import figures
from puzzles.errors import InputError
from puzzles.files import write_atomically


def parser_for(about: str | None, plot: str, count: int, timeout: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=about, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("-n", type=options.positive, default=count, help="instances in each row")
    parser.add_argument("--timeout", type=options.amount, default=timeout, help="seconds a run")
    parser.add_argument("--seed", type=int, default=0, help="for the instances and the solvers")
    parser.add_argument("--plot", type=Path, default=Path(plot), help="an .svg or .pdf to write")
    return parser


def conduct(
    parser: argparse.ArgumentParser,
    argv: Sequence[str] | None,
    experiment: Callable[[argparse.Namespace], Sequence[Results]],
) -> Exit:
    """A wrong answer fails the experiment. A timeout is one of its findings."""
    args = parser.parse_args(argv)
    try:
        if args.plot.suffix not in (".svg", ".pdf"):
            raise InputError("--plot must end in .svg or .pdf")
        outputs.check_file(args.plot, outputs.REPORTS[args.plot.suffix], "--plot")
        outputs.check_writable(args.plot)
        disputed = [each for each in experiment(args) if each.verdict == "disagree"]
    except InputError as error:
        parser.error(str(error))
    for results in disputed:
        tell(f"{results.settings.options}: {closing_line(results)}")
    return Exit.WRONG if disputed else Exit.OK


def save(drawing: Figure, path: Path) -> None:
    write_atomically(path, figures.render(drawing, "pdf" if path.suffix == ".pdf" else "svg"))
    tell(f"Wrote {path}.")
