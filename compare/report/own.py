"""A user's puzzle as its results show it. A report never runs the puzzle's file."""

from collections.abc import Sequence
from pathlib import Path

from compare.harness.results.model import Results
from puzzles.own.instance import PuzzleFile
from puzzles.own.record import OwnPuzzle
from puzzles.own.recorded import RecordedRules
from puzzles.record import Checked


def recorded_puzzle(name: str, files: Sequence[Results]) -> OwnPuzzle:
    checked: dict[tuple[str, str], Checked] = {}
    drawings: dict[tuple[str, str], str] = {}
    for result in (result for results in files for result in results.instances):
        for run in result.runs:
            if run.answer is not None:
                # Only an answer that passed the check has a cost; without costs, `wrong` tells.
                fault = run.wrong if run.cost is None and not run.count else None
                checked[result.text, run.answer] = Checked(fault, cost=run.cost)
        if result.solution is not None:
            given = (result.best, *(run.cost for run in result.runs))
            costs = [cost for cost in given if cost is not None]
            checked[result.text, result.solution] = Checked(cost=min(costs, default=None))
        drawings |= {(result.text, key): text for key, text in (result.drawings or {}).items()}
    unknown = PuzzleFile(Path(name), "", None, ())
    versions = (PuzzleFile.restore(Path(name), each) for each in files[0].resources.values())
    return OwnPuzzle(name, RecordedRules(next(versions, unknown), checked, drawings))
