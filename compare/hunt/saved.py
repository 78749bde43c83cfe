"""The folder of saved cases.

A case is `PUZZLE-HASH.txt`, an ordinary instance file. Beside it, `PUZZLE-HASH.json` is the results
file of the failure, which names the solver. Cases that were only too slow go in `slow/`, and are
not run again by themselves.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compare.harness.campaign.campaign import collect
from compare.harness.campaign.runner import Runner
from compare.harness.results import resultfile
from compare.harness.results.model import InstanceResult, Settings
from puzzles.errors import InputError
from puzzles.files import write_atomically
from puzzles.record import Case, Puzzle
from puzzles.source import Source


@dataclass(frozen=True)
class Saved:
    cases: list[Case[Any]]
    settings: Settings | None
    """Those of the hunt, with the solver that failed first. None if only the instance is there."""


def save(runner: Runner, folder: Path, case: Case[Any], result: InstanceResult) -> Path:
    text = runner.puzzle.write(case.instance, {}) + "\n"
    digest = hashlib.sha256(f"{runner.specs[0].label}\n{text}".encode(errors="replace")).hexdigest()
    path = folder / f"{runner.puzzle.name}-{digest[:10]}.txt"
    results = collect(runner, [(case, replace(result, name=path.name))])
    results.settings = replace(runner.settings, solvers=tuple(run.solver for run in result.runs))
    folder.mkdir(parents=True, exist_ok=True)
    resultfile.save(results, path.with_suffix(".json"))
    write_atomically(path, text)
    return path


def load(puzzle: Puzzle[Any], path: Path, encoding: str | None) -> Saved:
    """`encoding` is of the cases that users wrote. Those that a hunt saved are UTF-8."""
    record = path.with_suffix(".json")
    settings = resultfile.load(record).settings if record.is_file() else None
    if settings and not settings.solvers:
        raise InputError("it names no solver", str(record))
    source = Source.from_path(path, None if settings else encoding)
    return Saved(list(puzzle.read(source, {})), settings)


def files_in(folder: Path, puzzle: str) -> list[Path]:
    return sorted(folder.glob(f"{puzzle}-*.txt"))


def fit_for(runner: Runner, folder: Path) -> Iterator[Case[Any]]:
    """This solver's own cases, and others' unless their hunt was widened beyond this one."""
    widening = ["size", *(each.name for each in runner.puzzle.options if "hunt" in each.stages)]
    keys = [name.replace("-", "_") for name in widening]
    for path in files_in(folder, runner.puzzle.name):
        saved = load(runner.puzzle, path, runner.settings.options.get("encoding"))
        then, now = saved.settings or runner.settings, runner.settings
        same_hunt = all(then.options.get(key) == now.options.get(key) for key in keys)
        if same_hunt or then.solvers[0] == now.solvers[0]:
            yield from saved.cases
