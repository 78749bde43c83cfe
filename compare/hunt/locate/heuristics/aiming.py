"""Aiming a hunt at the boards where the solver's own heuristic leads A* astray."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING, Any

from compare.harness.campaign.runner import Runner
from compare.harness.specs import CannotStart, Outside
from compare.hunt.findings import Plan, Validation
from compare.hunt.locate.patches import read_sources
from puzzles.record import Kind
from puzzles.sliding.boards import solved_board
from puzzles.sliding.instance import Sliding
from puzzles.sliding.play import play

if TYPE_CHECKING:
    from compare.hunt.locate.heuristics.measuring import Heuristic, Measured

_KIND = "trap for an overestimate"
_MOST_AIMED = 24
_MOST_HEURISTICS = 3
_SECONDS = 6.0
_SHARE_OF_BUDGET = 0.3


class Aim:
    def __init__(self, runner: Runner, plan: Plan) -> None:
        """For another puzzle, or a solver that promises no shortest path, it does nothing."""
        self.overestimating: list[Measured] = []
        adapter, settings = runner.adapter, runner.settings
        if runner.puzzle.name != "sliding" or not (adapter and adapter.shortest):
            return
        solved = solved_board(settings.options)
        if (solved.rows, solved.columns, solved.pocket) != (3, 3, False) or settings.any_length:
            return
        if _KIND in plan.skipped:
            return
        from compare.hunt.locate.heuristics.measuring import measure

        used = _heuristics_used(runner, solved)[:_MOST_HEURISTICS]
        seconds = _SECONDS if plan.cases else min(_SECONDS, _SHARE_OF_BUDGET * plan.budget)
        for heuristic in used:
            with suppress(CannotStart):
                found = measure(runner, heuristic, solved, False, seconds / len(used))
                if found.estimates.boards.solved == solved and found.estimates.overestimated:
                    self.overestimating.append(found)

    def ahead_of(self, kinds: list[Kind[Any]]) -> list[Kind[Any]]:
        """The kinds, with the boards that are aimed at this solver before the stored traps."""
        each = [
            map(it.estimates.boards.board, islice(it.estimates.traps(), _MOST_AIMED))
            for it in self.overestimating
        ]
        aimed = [board for turn in zip_longest(*each) for board in turn if board]
        return [
            replace(kind, cases=chain(aimed, kind.cases)) if kind.name == _KIND else kind
            for kind in kinds
        ]

    def explain(self, validation: Validation) -> None:
        """Beside a path that is too long, or else in a note: the verdict rests on answers alone."""
        for measured in self.overestimating[:1]:
            board, sentence = measured.overestimate() or (None, "")
            assert board
            rows = "/".join(" ".join(map(str, board.board[at : at + 3])) for at in (0, 3, 6))
            too_long = [
                finding
                for finding in validation.findings
                if finding.label == "wrong" and finding.result and finding.result.cost is not None
                if (finding.result.runs[0].cost or 0) > finding.result.cost
            ]
            for finding in too_long:
                finding.rule = (
                    f"{sentence[:-1]}: {rows}. "
                    "A* finds a shortest path only if its heuristic never overestimates."
                )
            if not too_long:
                validation.notes.append(f"{sentence[:-1]}: {rows}")

    def lines(self) -> set[tuple[str, int]]:
        """The file and number of each line of a heuristic that overestimates."""
        return {
            (it.heuristic.function.source.name, line)
            for it in self.overestimating
            for line in it.heuristic.lines
        }


def _heuristics_used(runner: Runner, solved: Sliding) -> "list[Heuristic]":
    """A file may hold several, and algorithms that use none."""
    from compare.hunt.locate.heuristics.measuring import heuristics_in

    spec = runner.specs[0]
    files = spec.files() if isinstance(spec, Outside) and spec.is_source else []
    sources = [it for it in read_sources(files, runner.settings.directory) if it.is_python]
    named = [heuristic for source in sources for heuristic in heuristics_in(source)]
    if not named:
        return []
    near = solved
    for letter in "ULDR":
        near = play(near, letter)[0]
    reply = runner.perform(near, runner.jobs.make(near, spec).but(trace=True, cpu=1.0)).reply
    ran = {(file, line) for file, arcs in (reply.arcs if reply else {}).items() for _, line in arcs}
    return [
        it
        for it in named
        if any((str(it.function.source.path), at) in ran for at in it.lines[1:] or it.lines)
    ]
