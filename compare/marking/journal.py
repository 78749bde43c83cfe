"""Each submission's mark, written down as it is finished, so that a marking can be resumed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from compare.gate.junit import Test
from compare.hunt import standing
from compare.hunt.findings import Trial
from compare.hunt.huntfile import Mark, SolverRecord
from compare.hunt.junit import as_tests
from puzzles.files import write_atomically


@dataclass
class Marked:
    """All that the outputs need of one submission."""

    mark: Mark
    title: str
    solvers: list[SolverRecord] = field(default_factory=list)
    own: list[SolverRecord] = field(default_factory=list)
    """The same, as its author may see them: with no path outside the submission."""
    trials: list[list[Trial]] = field(default_factory=list)
    """Of each solver."""
    weights: dict[str, float] = field(default_factory=dict)
    """Of the kinds, where they are not 1."""
    rules: list[str] = field(default_factory=list)
    """In sentences for the student."""
    needs: list[str] = field(default_factory=list)
    """The assignment's files, without which its failures do not replay."""
    wrapping: str = ""
    """The folders that the student had put around it."""
    files: list[str] = field(default_factory=list)
    """The names of its source files."""
    adapter: str | None = None
    """The text of the adapter that the instructor wrote."""
    fingerprint: str = ""
    """Of its files and the rules."""

    def tests(self) -> Iterator[Test]:
        """JUnit must not read as a pass for what was never run."""
        for solver, trials in zip(self.solvers, self.trials, strict=True):
            yield from as_tests(solver, trials)
        if shortfall := standing.shortfall(self.mark):
            yield Test(self.mark.submission, self.mark.result, self.mark.code, shortfall)


@dataclass(frozen=True)
class Journal:
    folder: Path

    def get(self, key: str) -> Marked | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((self.folder / f"{key}.json").read_bytes(), type=Marked)
        return None

    def put(self, key: str, marked: Marked) -> None:
        make_private(self.folder)
        write_atomically(self.folder / f"{key}.json", _as_bytes(marked))

    def names(self) -> Iterator[str]:
        for path in self.folder.glob("*.json"):
            if marked := self.get(path.stem):
                yield marked.mark.submission


def make_private(folder: Path) -> None:
    """The saved cases beside it get committed, and students' work must not."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")


def _as_bytes(marked: Marked) -> bytes:
    return json.dumps(msgspec.to_builtins(marked, enc_hook=str), ensure_ascii=False).encode(
        errors="replace"
    )
