"""Run a baseline, or saved cases, again. Fail on a wrong answer, a changed result or more work."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from compare.cli import options, outputs
from compare.cli.display import write_json
from compare.cli.running import executor, watched
from compare.cli.terminal import show, show_verdict, tell, wrap
from compare.gate import wording
from compare.gate.junit import as_xml
from compare.gate.regressions import Comparison, Tolerance, against, of_cases, updated
from compare.gate.suites import Suite, suites_at
from compare.harness.adapters.adapter import is_changed
from compare.harness.campaign.campaign import Campaign
from compare.harness.campaign.runner import Runner
from compare.harness.process.pool import Pool
from compare.harness.registry import is_file
from compare.harness.results import resultfile
from compare.harness.results.model import Exit, worst
from compare.harness.specs import is_outside
from puzzles.errors import InputError


def _share(text: str) -> float:
    """`25%` or `0.25`. A bare 25 is refused rather than read as 2,500%."""
    if text.endswith("%"):
        return options.amount(text[:-1]) / 100
    if options.amount(text) > 1:
        raise argparse.ArgumentTypeError(f"write {text}% for a percentage, or a share up to 1")
    return float(text)


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="BASELINE|CASES", help="results files, or saved cases")
    add("--update", action="store_true", help="accept the changes and rewrite the baseline")
    add("--tolerance", type=_share, default=Tolerance.growth, help="growth in work (default 10%%)")
    add(
        "--floor",
        type=options.amount,
        default=Tolerance.floor,
        metavar="WORK",
        help=f"work that is too small to gate (default {Tolerance.floor})",
    )
    add("-s", "--solver", action="append", default=[], help="run saved cases with this instead")
    summary = "write a Markdown summary"
    add("--markdown", "--summary", action=outputs.Writes, kind=outputs.MARKDOWN, help=summary)
    add("--dry-run", action="store_true", help="show the programs that would run, and stop")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    recorded = "for each run (default: as recorded)"
    names = "--junit", "--json", "--timeout", "--memory", "--jobs", "--encoding"
    options.add(parser, *names, json=outputs.CHECKED, timeout=recorded, memory=recorded)


def execute(args: argparse.Namespace) -> Exit:
    limits = {key: vars(args)[key] for key in ("timeout", "memory") if vars(args)[key] is not None}
    suites = [
        replace(suite, settings=replace(suite.settings, **limits))
        for path in args.paths
        for suite in suites_at(Path(path), args.solver, args.encoding)
    ]
    if args.json and len(suites) > 1:
        raise InputError("--json holds one results file, so check one baseline at a time")
    if args.update and not all(suite.baseline for suite in suites):
        raise InputError("--update rewrites baselines; saved cases have nothing to update")
    puzzles = sorted({suite.puzzle.name for suite in suites})
    if puzzles[1:] and any(map(is_outside, args.solver)):
        cause = f"-s would run one solver on {' and '.join(puzzles)} cases"
        raise InputError(
            f"{cause}; name one puzzle's files, as in FOLDER/{Path(puzzles[0]).stem}-*.txt"
        )
    _show_programs(suites)
    if args.dry_run:
        tell("Nothing was run.")
        return Exit.UNDECIDED
    quiet = "-" in (args.junit, args.markdown, args.json)
    comparisons = []
    with Pool() as pool:
        for suite, runner in [(each, _runner(each, pool)) for each in suites]:
            comparisons.append(_check(suite, runner, args))
            if not quiet:
                _show(comparisons[-1])
    tests = (test for comparison in comparisons for test in wording.as_tests(comparison))
    outputs.write(args.junit, as_xml(tests) if args.junit else "")
    outputs.write(args.markdown, wording.as_markdown(comparisons))
    show_verdict(wording.closing_line(comparisons), sys.stderr if quiet else None)
    return worst(comparison.exit_code for comparison in comparisons)


def _show_programs(suites: list[Suite]) -> None:
    """A baseline names programs to run, so its reader sees them first."""
    programs = dict.fromkeys(
        f"{solver}    (in {suite.settings.directory})"
        for suite in suites
        for solver in suite.settings.solvers
        if is_outside(solver)
    ) | dict.fromkeys(suite.puzzle.address for suite in suites if is_file(suite.puzzle.name))
    for suite in suites:
        for label, text in suite.adapters.items():
            if isinstance(text, str) and is_changed(text):
                heading = f"this adapter of {label}, which was written or changed by hand:"
                programs[f"{heading}\n{indent(text.strip(), ' ' * 6)}"] = None
    if programs:
        tell("Programs to run:" + "".join(f"\n  {program}" for program in programs))


def _runner(suite: Suite, pool: Pool) -> Runner:
    try:
        return Runner(suite.puzzle, suite.settings, pool, adapters=suite.adapters)
    except InputError as error:
        raise error.within(str(suite.path)) from None


def _check(suite: Suite, runner: Runner, args: argparse.Namespace) -> Comparison:
    if suite.settings.one_process:  # No state may pass to it from the suite before.
        runner.dismiss_outsiders()
    campaign = Campaign(runner, suite.witnessed(), baseline=suite.baseline)
    results = watched(campaign, executor(runner, args))
    write_json(results, args.json, "check")
    if results.interrupted:
        raise KeyboardInterrupt
    name = str(suite.path)
    if suite.baseline is None:
        return of_cases(name, results)
    tolerance = Tolerance(args.tolerance, args.floor)
    comparison = against(name, suite.baseline, results, runner.specs, tolerance)
    if args.update and results.verdict != "agree":
        comparison.notes.append("not updated: a baseline must be settled, with nobody wrong")
    elif args.update:
        resultfile.save(updated(suite.baseline, results), suite.path)
        accepted = [f"accepted: {comparison.place(it)}: {it.text}" for it in comparison.problems]
        return Comparison(name, results, notes=[*accepted[: wording.MOST_LISTED], "updated"])
    return comparison


def _show(comparison: Comparison) -> None:
    show(f"{comparison.name}: {wording.WORDS[comparison.exit_code].lower()}")
    problems = wording.gravest_first(comparison)
    for problem in problems[: wording.MOST_LISTED]:
        word = wording.WORDS[problem.code]
        show(wrap(f"{word} {comparison.place(problem)}: {problem.text}", "  "))
    if problems[wording.MOST_LISTED :]:
        show(f"  and {len(problems) - wording.MOST_LISTED:,} more; --junit lists them all")
    for note in comparison.notes:
        show(wrap(note, "  "))
