"""Sorting a submission's solvers into the algorithms that the assignment asks for."""

from dataclasses import dataclass, field
from pathlib import PurePath

from compare.harness.campaign.runner import Runner
from compare.marking.algorithms import known_as
from compare.marking.assignment import Assignment
from compare.marking.marks import function_of

MAIN = "__main__"


@dataclass
class Sorting:
    assignment: Assignment
    solver: str
    """The SOLVER that holds them."""
    algorithms: dict[str, str] = field(default_factory=dict)
    """What each chosen solver is, by its label."""
    unplaced: list[str] = field(default_factory=list)
    """Functions that might be one of the algorithms that were not found."""

    def choose(self, runners: list[Runner]) -> list[Runner]:
        """An algorithm that was not asked for is not hunted."""
        by_label = {runner.specs[0].label: runner for runner in runners}
        functions = {label: function_of(label, self.solver) for label in by_label}
        asked = self.assignment.algorithms
        if not asked:
            self.algorithms = functions
            return runners
        names = {label: it or _name_of(by_label[label]) for label, it in functions.items()}
        for label, name in names.items():
            if algorithm := self.assignment.algorithm_of(name):
                self.algorithms[label] = algorithm
        rest = [it for it in names if it not in self.algorithms and not known_as(names[it])]
        rest = [it for it in rest if names[it] != MAIN] or ([] if self.algorithms else rest)
        lacking = [name for name in asked if name not in self.algorithms.values()]
        if len(asked) == len(lacking) == len(rest) == 1:
            self.algorithms[rest[0]] = lacking[0]
        elif lacking:
            self.unplaced = [names[label] for label in rest]
        chosen = [it for it in self.algorithms if asked[self.algorithms[it]].weight]
        return [by_label[label] for label in chosen]


def _name_of(runner: Runner) -> str:
    """Of the only solver in a submission, whose label does not say."""
    return PurePath(runner.specs[0].label.replace(":", "/")).stem
