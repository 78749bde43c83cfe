"""The folder of saved cases.

A case is `PUZZLE-HASH.txt`, an ordinary instance file. Beside it, `PUZZLE-HASH.json` is the results
file of the failure. Its required solvers are those that failed, and its note is the kind of case.
A fault that needs earlier calls has those first in the instance file, and `one_process` set.
Cases that were only too slow go in `slow/`, and are not run again by themselves.
"""

import glob
import hashlib
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compare.harness.campaign.campaign import collect
from compare.harness.campaign.runner import Runner
from compare.harness.registry import PUZZLES, puzzle_named
from compare.harness.results import resultfile
from compare.harness.results.model import InstanceResult, Results, Settings
from puzzles.errors import InputError
from puzzles.files import write_atomically
from puzzles.record import Case, Puzzle
from puzzles.source import Source

_SAVING = threading.Lock()
"""Two hunts may come upon one case at the same time."""


@dataclass(frozen=True)
class Saved:
    cases: list[Case[Any]]
    record: Results | None
    """None if only the instance is there."""

    @property
    def solvers(self) -> tuple[str, ...]:
        """Those that failed on it."""
        return _failed(self.record.settings) if self.record else ()


def _failed(settings: Settings) -> tuple[str, ...]:
    return settings.required or settings.solvers[:1]


def as_file(puzzle: Puzzle[Any], cases: Iterable[Case[Any]]) -> str:
    """Without its final newline."""
    between = "\n" if puzzle.one_line else "\n---\n"
    return between.join(puzzle.write(case.instance, {}) for case in cases)


def save(
    runner: Runner,
    folder: Path,
    case: Case[Any],
    result: InstanceResult,
    before: Sequence[Case[Any]] = (),
) -> Path:
    """A case has one name, whoever fails on it, as long as it is put to them in the same way.

    `before` are the calls that must come first in the same process.
    """
    settings = replace(runner.settings, one_process=bool(before))
    text = as_file(runner.puzzle, [*before, case]) + "\n"
    question = sorted(settings.options.items()), settings.any_length, settings.count_solutions
    digest = hashlib.sha256(f"{question}\n{text}".encode(errors="replace")).hexdigest()
    path = folder / f"{Path(runner.puzzle.name).stem}-{digest[:10]}.txt"
    results = collect(runner, [(case, replace(result, name=path.name))])
    results.settings = replace(settings, solvers=tuple(run.solver for run in result.runs))
    folder.mkdir(parents=True, exist_ok=True)
    with _SAVING:
        with suppress(InputError):  # Nobody has failed on it yet.
            _join(results, resultfile.load(path.with_suffix(".json")))
        resultfile.save(results, path.with_suffix(".json"))
        write_atomically(path, text)
    return path


def _join(results: Results, earlier: Results) -> None:
    """Add the others that have failed on this case, if their names mean the same here."""
    settings, [instance] = results.settings, results.instances
    if earlier.settings.directory != settings.directory.resolve():
        return
    others = set(_failed(earlier.settings)).difference(settings.solvers)
    kept = [run for each in earlier.instances for run in each.runs if run.solver in others]
    failed = tuple(sorted({*_failed(earlier.settings), *settings.required}))
    everyone = tuple(dict.fromkeys([*failed, *settings.solvers]))
    instance.runs = sorted(instance.runs + kept, key=lambda run: everyone.index(run.solver))
    results.settings = replace(settings, solvers=everyone, required=failed)
    results.adapter = earlier.adapter | results.adapter
    results.connection = {key: it for key, it in earlier.connection.items() if key in others}
    results.digests = earlier.digests | results.digests


def load(puzzle: Puzzle[Any], path: Path, encoding: str | None) -> Saved:
    """`encoding` is of the cases that users wrote. Those that a hunt saved are UTF-8."""
    beside = path.with_suffix(".json")
    record = resultfile.load(beside) if beside.is_file() else None
    if record and not record.settings.solvers:
        raise InputError("it names no solver", str(beside))
    kind = record.instances[0].note if record and record.instances else None
    cases = puzzle.read(Source.from_path(path, None if record else encoding), {})
    return Saved([replace(case, note=kind) for case in cases], record)


def load_all(puzzle: Puzzle[Any], folder: Path, encoding: str | None) -> list[Saved]:
    paths = sorted(folder.glob(f"{glob.escape(Path(puzzle.name).stem)}-*.txt"))
    own = (path for path in paths if (puzzle_of(path) or puzzle).address == puzzle.address)
    return [load(puzzle, path, encoding) for path in own]


def puzzle_of(path: Path) -> Puzzle[Any] | None:
    """A user's file may have any name, so the case's own name is only the second guide."""
    beside, name = path.with_suffix(".json"), path.name.partition("-")[0]
    if beside.is_file():
        return puzzle_named(resultfile.load(beside).puzzle)
    return puzzle_named(name) if name in PUZZLES else None


def fit_for(runner: Runner, earlier: list[Saved]) -> Iterator[Case[Any]]:
    """This solver's own cases, and others' unless their hunt was widened beyond this one."""
    widening = ["size", *(each.name for each in runner.puzzle.options if "hunt" in each.stages)]
    keys, now = [name.replace("-", "_") for name in widening], runner.settings
    for saved in earlier:
        then = saved.record.settings if saved.record else now
        same_hunt = all(then.options.get(key) == now.options.get(key) for key in keys)
        if same_hunt or now.solvers[0] in saved.solvers:
            yield from saved.cases
