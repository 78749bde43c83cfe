"""Several results files as one body of results for each puzzle."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from compare.harness.registry import is_file, puzzle_named
from compare.harness.results.growth import AtSize, growth
from compare.harness.results.model import InstanceResult, Results, Settings, Verdict
from compare.harness.results.summary import Totals, closing_line, totals
from compare.report.inputs import Input, distinct
from compare.report.names import instance_names, short_names, solver_names
from compare.report.own import recorded_puzzle
from compare.report.reconcile import GRAVITY, Sighting, concur, reconcile
from puzzles.errors import InputError
from puzzles.record import Case, Puzzle

_LONGEST_LABEL = 20


@dataclass
class Section:
    """All that the files hold about one puzzle."""

    puzzle: Puzzle[Any]
    results: Results
    files: dict[str, list[Input]] = field(default_factory=dict)
    """Those that each solver ran in. They have the same limits."""
    origins: list[list[Input]] = field(default_factory=list)
    """The file of each run of each instance."""
    _resources: dict[str, object] = field(default_factory=dict)

    @cached_property
    def totals(self) -> dict[str, Totals]:
        return totals(self.results.instances)

    @cached_property
    def growth(self) -> dict[str, list[AtSize]]:
        return growth(self.results.instances)

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each solver's name, short enough to head a column."""
        return short_names(self.files, _LONGEST_LABEL)

    @cached_property
    def closing_line(self) -> str:
        return closing_line(self.results)

    def case(self, result: InstanceResult) -> Case[Any]:
        key, stored = result.resource, self.results.resources
        try:
            if key is not None and key not in self._resources:
                if key not in stored:
                    raise InputError(f"its resource {key!r} is missing")
                self._resources[key] = self.puzzle.load_resource(stored[key])
            instance = self.puzzle.restore(result.text, self._resources.get(key or ""))
        except InputError as error:
            raise InputError(f"damaged results: {error.cause}", result.name) from None
        return Case(result.name, instance, result.note)


@dataclass
class Report:
    inputs: list[Input]
    sections: list[Section]

    @property
    def verdict(self) -> Verdict:
        return max((each.results.verdict for each in self.sections), key=GRAVITY.__getitem__)


def merge(files: Iterable[tuple[str, Results]]) -> Report:
    inputs = distinct(files)
    return Report(inputs, [_section(puzzle, own) for puzzle, own in _by_puzzle(inputs)])


def _by_puzzle(inputs: Sequence[Input]) -> Iterator[tuple[Puzzle[Any], list[Input]]]:
    """A user's puzzle is known by its contents, wherever its file stood."""
    groups: dict[tuple[str, ...], list[Input]] = {}
    for each in inputs:
        name = each.results.puzzle
        key = (
            (Path(name).name, *each.results.resources)
            if is_file(name)
            else (puzzle_named(name).name,)
        )
        groups.setdefault(key, []).append(each)
    versions = Counter(name for name, *_ in groups)
    for (name, *version), own in groups.items():
        if is_file(name):
            shown = f"{name[:-3]}-{''.join(version)[:6]}.py" if versions[name] > 1 else name
            yield recorded_puzzle(shown, [each.results for each in own]), own
        else:
            yield puzzle_named(name), own


def _section(puzzle: Puzzle[Any], inputs: Sequence[Input]) -> Section:
    section = Section(puzzle, Results(puzzle.name, Settings()))
    merged = section.results
    _name_solvers(section, inputs)
    groups: dict[tuple[str, str | None], list[tuple[Input, InstanceResult]]] = {}
    for each in inputs:
        merged.resources.update(each.results.resources)
        for result in each.results.instances:
            groups.setdefault((result.text, result.resource), []).append((each, result))
    joint = {key: _joint(section, group) for key, group in groups.items() if _spans_files(group)}
    _gather(section, inputs, joint)
    lost = (max((each.results.planned or 0) - len(each.results.instances), 0) for each in inputs)
    merged.planned = len(merged.instances) + sum(lost)
    merged.interrupted = not all(each.results.complete for each in inputs)
    return section


def _spans_files(group: Sequence[tuple[Input, InstanceResult]]) -> bool:
    return group[0][0] is not group[-1][0]


def _joint(section: Section, group: Sequence[tuple[Input, InstanceResult]]) -> InstanceResult:
    first = group[0][1]
    if concur([result for _, result in group]):
        return first
    seen = [Sighting(result, each.results.settings) for each, result in group]
    return reconcile(section.puzzle, section.case(first), seen)


def _gather(
    section: Section,
    inputs: Sequence[Input],
    joint: dict[tuple[str, str | None], InstanceResult],
) -> None:
    """An instance that one file lists twice stays two instances, as `compare run` counted it."""
    instances = section.results.instances
    places: dict[tuple[object, int], int] = {}
    named: list[tuple[str, Input]] = []
    for each in inputs:
        times_seen: Counter[object] = Counter()
        for result in each.results.instances:
            key = result.text, result.resource
            times_seen[key] += 1
            place = places.setdefault((key, times_seen[key]), len(instances))
            if place == len(instances):
                judged = joint.get(key, result)
                instances.append(replace(judged, resource=key[1], size=result.size, runs=[]))
                section.origins.append([])
                named.append((result.name, each))
            # A resumed file holds the very runs of the interrupted one.
            fresh = [run for run in result.runs if run not in instances[place].runs]
            instances[place].runs += fresh
            section.origins[place] += [each] * len(fresh)
    for result, name in zip(instances, instance_names(named), strict=True):
        result.name = name


def _name_solvers(section: Section, inputs: Sequence[Input]) -> None:
    names = solver_names(inputs)
    for (each, _), name in names.items():
        section.files.setdefault(name, []).append(each)
    for each in inputs:
        for result in each.results.instances:
            for run in result.runs:
                run.solver = names[each, run.solver]
    required = (names[each, name] for each in inputs for name in each.results.settings.required)
    section.results.settings = Settings(required=tuple(dict.fromkeys(required)))
