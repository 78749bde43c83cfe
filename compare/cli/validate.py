"""Hunt for a puzzle that a solver gets wrong, shrink it, and save it as a regression case."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from compare.cli import options
from compare.cli.display import show_exhibits
from compare.cli.terminal import progress, show, show_verdict, table, tell, wrap
from compare.gate.junit import as_xml
from compare.harness.process.pool import Pool
from compare.harness.registry import puzzle_named
from compare.harness.results.model import Exit, Settings, worst
from compare.harness.results.summary import finding as established
from compare.harness.results.summary import outcome
from compare.hunt import outputs
from compare.hunt.each_solver import CASE_SECONDS, hunt_each
from compare.hunt.findings import Finding, Plan, Validation
from puzzles.errors import InputError
from puzzles.wording import plural

DEFAULT_OUT = "crosscheck-cases"


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    options.add_puzzle(parser, words, "hunt", "dialect")
    add = parser.add_argument
    add(
        "solvers", nargs="+", metavar="SOLVER", help="FILE.py:FUNCTION, 'cmd:PROGRAM' or a built-in"
    )
    add("--out", default=DEFAULT_OUT, metavar="DIR", help=f"saved cases (default {DEFAULT_OUT})")
    add("--budget", type=options.amount, metavar="SECONDS", help="for each solver (default 60)")
    add("-n", type=options.positive, help="a fixed number of cases, in place of the budget")
    add("--solvable-only", action="store_true", help="leave out puzzles with no solution")
    add("--csv", metavar="FILE", help="write a row for each solver")
    options.add(
        parser,
        *options.SOLVING,
        *options.QUESTIONS,
        "--junit",
        timeout=f"for each case (default {CASE_SECONDS:g})",
        jobs="solvers hunted at once (default 1)",
    )
    parser.set_defaults(timeout=CASE_SECONDS)


def execute(args: argparse.Namespace) -> Exit:
    out = Path(args.out)
    if out.exists() and not out.is_dir():
        raise InputError("--out must be a folder", args.out)
    if args.budget == 0:
        raise InputError("--budget must be above 0")
    options.check_outputs([args.json, args.junit, args.csv])
    options.refuse_to_replace_input(json=args.json, junit=args.junit)
    puzzle, settings = options.settings_of(args, ("hunt", "dialect"), args.solvers)
    plan = Plan(args.budget or Plan.budget, args.n, args.solvable_only, out)
    quiet = "-" in (args.json, args.junit, args.csv)
    extent = plural(args.n, "case") if args.n else f"{plan.budget:g} s"
    tell(f"Hunting for up to {extent}{' each' if len(args.solvers) > 1 else ''}.")
    validations: list[Validation] = []
    shares = [0.0] * len(args.solvers)
    try:
        with Pool() as pool, progress("hunting", 100, "%") as bar:

            def advance(solver: int, share: float) -> None:
                shares[solver] = min(share, 1)
                bar.update(int(100 * sum(shares) / len(shares)) - bar.n)

            for validation in hunt_each(puzzle, settings, plan, pool, args.jobs, advance):
                advance(len(validations), 1)
                validations.append(validation)
                if not quiet:
                    bar.clear()
                    _show(validation, settings, alone=len(args.solvers) == 1)
    finally:
        if validations:
            _write(validations, settings, args)
    if len(validations) > 1 and not quiet:
        show(table(outputs.COLUMNS[:4], [outputs.row(each)[:4] for each in validations]) + "\n")
    show_verdict(_closing_line(validations), sys.stderr if quiet else None)
    return worst(validation.exit_code for validation in validations)


def _write(validations: list[Validation], settings: Settings, args: argparse.Namespace) -> None:
    options.write_output(args.json, outputs.as_json(validations, settings))
    rows = outputs.as_csv(validations)
    options.write_output(args.csv, rows)
    if len(args.solvers) > 1 and not args.csv:
        name = str(Path(args.out, "summary.csv"))
        try:
            Path(args.out).mkdir(parents=True, exist_ok=True)
            options.write_output(name, rows)
            tell(f"Wrote {name}.")
        except OSError as error:
            tell(f"note: {name} could not be written: {error.strerror}")
    if args.junit:
        tests = (test for each in validations for test in outputs.as_tests(each))
        options.write_output(args.junit, as_xml(tests))


def _closing_line(validations: list[Validation]) -> str:
    if len(validations) == 1:
        return outputs.headline(validations[0])
    code = worst(validation.exit_code for validation in validations)
    word = {Exit.OK: "PASS", Exit.WRONG: "FAIL"}.get(code, "UNDECIDED")
    labels = Counter(validation.gravest.label for validation in validations)
    tally = ", ".join(f"{times} {label}" for label, times in labels.items())
    return f"{word}: {plural(len(validations), 'solver')}: {tally}."


def _show(validation: Validation, settings: Settings, alone: bool) -> None:
    if not alone:
        show(f"== {validation.solver}")
    failed = validation.exit_code == Exit.WRONG
    for finding in [validation.gravest] if failed else validation.findings:
        _show_finding(validation, finding, settings)
    if alone and validation.covered and not failed:
        _show_coverage(validation)
    for note in validation.notes:
        show(wrap(f"Note: {note}."))
    if not alone:
        show(wrap(outputs.headline(validation)) + "\n")


def _show_finding(validation: Validation, finding: Finding, settings: Settings) -> None:
    title = finding.label.capitalize()
    if finding.case is None or finding.result is None:
        show(wrap(f"{title}: {finding.detail}.") + "\n")
        return
    result = finding.result
    shrunk = f", shrunk in {plural(finding.shrinks, 'step')}" if finding.shrinks else ""
    detail = "" if result.runs[0].failed else f": {finding.detail}"
    show(wrap(f'{title} on a case of the kind "{finding.kind}"{shrunk}{detail}.') + "\n")
    if result.runs[0].failed:
        show_exhibits(puzzle_named(validation.puzzle), finding.case, result)
        others = ", ".join(f"{run.solver}: {outcome(run)}" for run in result.runs[1:])
        show(wrap(f"Established: {established(result)}. Cross-checked by {others}."))
    if finding.saved:
        show(f"Saved as {finding.saved}. Replay it with:")
        show(f"  {outputs.replay(validation, finding, settings)}\n")


def _show_coverage(validation: Validation) -> None:
    passed = validation.covered
    tried = Counter(trial.kind for trial in validation.trials)

    def remark(kind: str) -> str:
        if kind in validation.dropped:
            return "dropped: twice no answer"
        return "" if tried[kind] else "not covered"

    rows = [
        (kind, remark(kind), f"{passed[kind]:,}", f"{tried[kind]:,}") for kind in validation.kinds
    ]
    show(table(("kind of case", "", "passed", "tried"), rows) + "\n")
    if validation.cross_checked:
        show(f"CP-SAT cross-checked {validation.cross_checked:,} of the passes.")
