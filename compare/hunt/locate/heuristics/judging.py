"""`--heuristic`: a verdict on a heuristic alone."""

from collections.abc import Iterator
from difflib import get_close_matches

from compare.harness.adapters.adapter import Adapter
from compare.harness.campaign.runner import Runner
from compare.harness.specs import Outside
from compare.hunt.findings import Label
from compare.hunt.huntfile import FindingRecord, SolverRecord, Tally
from compare.hunt.locate import wording
from compare.hunt.locate.heuristics.measuring import (
    Heuristic,
    Measured,
    functions_in,
    heuristics_in,
    measure,
)
from compare.hunt.locate.patches import read_sources
from compare.hunt.locate.syntax import Source
from puzzles.errors import InputError, option
from puzzles.sliding import writer
from puzzles.sliding.boards import solved_board
from puzzles.sliding.instance import Sliding
from puzzles.wording import plural

_KIND = "every 3x3 board"


def judge(runner: Runner, seconds: float) -> SolverRecord:
    """The runner's solver names the heuristic."""
    options, label = runner.settings.options, runner.specs[0].label
    if runner.puzzle.name != "sliding":
        raise InputError(option("heuristic") + " is for the sliding puzzle")
    solved = solved_board(options)
    if (solved.rows, solved.columns, solved.pocket) != (3, 3, False):
        raise InputError(option("heuristic") + " checks 3x3 boards, without a pocket")
    spec = runner.specs[0]
    if not (isinstance(spec, Outside) and spec.path and spec.path.suffix in (".py", ".ipynb")):
        raise InputError(option("heuristic") + " takes a Python file or a notebook, as FILE:NAME")
    heuristic = _named(spec, read_sources([spec.path], runner.settings.directory))
    # A heuristic's file need hold no solver, so nothing is probed.
    folder = heuristic.function.source.path.parent
    unprobed = {label: Adapter("", folder, python=runner.outsiders.setup(spec).python)}
    runner = Runner(runner.puzzle, runner.settings, runner.pool, adapters=unprobed)
    measured = measure(runner, heuristic, solved, "goal" in options, seconds)
    estimates, name = measured.estimates, measured.heuristic.name
    every, over = len(estimates.boards), len(estimates.overestimated)
    findings = list(_findings(measured))
    result: Label = findings[0].finding if findings else "pass"
    tried = estimates.known + bool(measured.crash)
    verdicts: dict[Label, str] = {
        "pass": f"PASS: {label} never overestimates, on all {every:,} boards.",
        "wrong": f"FAIL: {label} overestimates on {over:,} of {plural(tried, 'board')}.",
        "crashed": f"FAIL: {label} crashed.",
        "too slow": f"UNDECIDED: {label}: too slow; no overestimate on {plural(tried, 'board')}.",
    }
    passed, goal = estimates.known - over, _in_a_line(estimates.boards.solved)
    return SolverRecord(
        solver=label,
        result=result,
        passed=passed,
        cases=tried,
        seconds=0.0,
        detail=findings[0].detail if findings else "it never overestimates",
        saved="",
        covered={_KIND: passed},
        dropped=[],
        cross_checked=0,
        notes=[] if findings else [_consistency(measured), _informedness(measured)],
        findings=findings,
        connected=f"Connected: gives `{name}` {measured.form}; the goal is {goal}.",
        kinds={_KIND: Tally(passed, every if result == "too slow" else tried)},
        marked=[_KIND],
        score=float(not findings),
        verdict=verdicts[result],
    )


def _named(spec: Outside, sources: list[Source]) -> Heuristic:
    every = [it for source in sources for it in functions_in(source)]
    found = [it for it in every if it.name == spec.function]
    if found := found or [it for it in every if it.function.title == spec.function]:
        return found[-1]
    likely = [it.name for source in sources for it in heuristics_in(source)]
    likely = get_close_matches(spec.function or "", [it.name for it in every], 1) or likely
    cause = f"it has no function {spec.function}" if spec.function else "write FILE:NAME"
    raise InputError(cause, spec.label, f"try {' or '.join(likely)}" if likely else None)


def _findings(measured: Measured) -> Iterator[FindingRecord]:
    estimates, function = measured.estimates, measured.heuristic.function

    def shown(label: Label, board: Sliding, sentence: str) -> FindingRecord:
        return FindingRecord(
            label,
            sentence,
            kinds=[_KIND],
            pictures=[("", writer.draw(board, None, ()))],
            remarks=[sentence],
            input=writer.text(board),
            suspects=[wording.suspect((function.source, function.line))],
        )

    if overestimate := measured.overestimate():
        yield shown("wrong", *overestimate)
    if measured.crash:
        sentence = f"`{measured.heuristic.name}` fails on this board: {measured.crash}"
        yield shown("crashed", estimates.boards.board(estimates.known), sentence)
    elif estimates.known < len(estimates.boards) and not overestimate:
        detail = f"there was time for {estimates.known:,} of {len(estimates.boards):,} boards"
        yield FindingRecord("too slow", f"{detail}; give it a larger --budget", kinds=[_KIND])


def _consistency(measured: Measured) -> str:
    estimates = measured.estimates
    if (pair := estimates.inconsistency()) is None:
        return "it is consistent: no move changes it by more than 1"
    before, after = (
        f"{estimates.values[it]:g} at {_in_a_line(estimates.boards.board(it))}" for it in pair
    )
    return (
        f"it is not consistent: one move takes it from {before} to {after}. "
        "So A* must open a closed board again when it finds a shorter path to it"
    )


def _informedness(measured: Measured) -> str:
    values, boards = measured.estimates.values, measured.estimates.boards
    manhattan = boards.manhattan()
    higher, lower = (values > manhattan).mean(), (values < manhattan).mean()
    if not (higher or lower):
        beside = "it equals Manhattan distance on every board"
    else:
        beside = (
            f"beside Manhattan distance, whose mean is {manhattan.mean():.2f}, it is higher on "
            f"{higher:.1%} of the boards and lower on {lower:.1%}"
        )
    return f"its mean is {values.mean():.2f}, of a true {boards.distance.mean():.2f}; {beside}"


def _in_a_line(board: Sliding) -> str:
    return "/".join(" ".join(map(str, board.board[at : at + 3])) for at in (0, 3, 6))
