"""Sorting a submission's solvers into the algorithms that the assignment asks for."""

from dataclasses import dataclass, field
from pathlib import PurePath

from compare.harness.campaign.runner import Runner
from compare.harness.specs import MAIN
from compare.marking.algorithms import known_as
from compare.marking.assignment import Assignment


@dataclass
class Sorting:
    assignment: Assignment
    runners: dict[str, Runner] = field(default_factory=dict)
    """All of its solvers, by label."""
    algorithms: dict[str, str] = field(default_factory=dict)
    """What each chosen solver is, by label."""
    unplaced: list[str] = field(default_factory=list)
    """Functions that might be one of the algorithms that were not found."""

    def choose(self, runners: list[Runner]) -> list[Runner]:
        """An algorithm that was not asked for is not hunted."""
        self.runners = {runner.specs[0].label: runner for runner in runners}
        names = {label: self._name_of(runner) for label, runner in self.runners.items()}
        asked = self.assignment.algorithms
        if not asked:  # One function with several heuristics is one algorithm.
            self.algorithms = {label: name.partition(":")[0] for label, name in names.items()}
            return runners
        for label, name in names.items():
            if algorithm := self.assignment.algorithm_of(name):
                self.algorithms[label] = algorithm
        self._place_the_rest(names)
        chosen = {label: asked[it] for label, it in self.algorithms.items() if asked[it].weight}
        return [
            self.runners[label] if algorithm.shortest else _at_any_length(self.runners[label])
            for label, algorithm in chosen.items()
        ]

    def _name_of(self, runner: Runner) -> str:
        """Its function's, unless only its file's says what it is, as with `solve` in bfs.py."""
        label, adapter = runner.specs[0].label, runner.adapter
        function, file = (adapter and adapter.called) or "", PurePath(label.partition(":")[0]).stem
        telling = (
            it for it in (function, file) if known_as(it) or self.assignment.algorithm_of(it)
        )
        return next(telling, function or MAIN) if adapter else label

    def _place_the_rest(self, names: dict[str, str]) -> None:
        """A name that tells nothing is taken for the algorithm only if there is one of each."""
        asked = self.assignment.algorithms
        lacking = [name for name in asked if name not in self.algorithms.values()]
        rest = [it for it in names if it not in self.algorithms and not known_as(names[it])]
        rest = [it for it in rest if names[it] != MAIN] or ([] if self.algorithms else rest)
        adapters = [runner.adapter for runner in self.runners.values() if runner.adapter]
        untried = [name for it in adapters for name in it.untested]
        suspected = [name for it in adapters for name in it.constants.untested if name != MAIN]
        untried = [
            name
            for name in untried
            if self.assignment.algorithm_of(name) in lacking
            or (name in suspected and not known_as(name))
        ]
        if len(asked) == len(lacking) == len(rest) == 1 and not untried:
            self.algorithms[rest[0]] = lacking[0]
        elif any(asked[name].weight for name in lacking):
            self.unplaced = [*(names[label] for label in rest), *untried]


def _at_any_length(runner: Runner) -> Runner:
    return runner.but(any_length_for=(runner.adapter.called,)) if runner.adapter else runner
