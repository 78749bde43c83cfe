"""Runs written down as they finish, so that a killed campaign can be resumed.

The first line is the campaign's fingerprint. Each later one is a place in the campaign and its
attempt. A line that a kill cut short is ignored.
"""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import msgspec

from compare.harness.results.attempt import Attempt
from compare.harness.results.model import Settings
from compare.harness.specs import Outside, Spec
from puzzles.errors import InputError
from puzzles.record import Case, Puzzle

Place = tuple[int, int, int]
"""The instance's index, the repeat, and the solver's index."""

_log = logging.getLogger(__name__)


def fingerprint(
    puzzle: Puzzle[Any], settings: Settings, specs: Sequence[Spec], cases: Sequence[Case[Any]]
) -> str:
    """Differs if the instances, the settings or an outside solver does."""
    digest = hashlib.sha256(repr((puzzle.name, settings)).encode())
    for spec in specs:
        if isinstance(spec, Outside):
            digest.update(repr(spec.digest()).encode())
    digest.update(f"{settings.python or ''}{settings.connection or ''}".encode())
    for case in cases:
        resource = puzzle.resource(case.instance)
        digest.update(repr(case.known).encode() if case.known else b"")
        digest.update(repr((puzzle.text(case.instance), resource and resource.key)).encode())
    return digest.hexdigest()[:32]


class Journal:
    def __init__(self, path: Path, campaign: str, resume: bool, optional: bool = False) -> None:
        """An `optional` journal is done without if it cannot be written."""
        self.path = path
        self._optional = optional
        self.finished: dict[Place, Attempt] = {}
        self._stream: IO[bytes] | None = None
        self._header = campaign.encode() + b"\n"
        self._set_aside = path.with_name(f"{path.name}.old")
        self._continues = False
        self.holds_runs = False
        with suppress(OSError), path.open("rb") as stream:
            header = stream.readline()
            self._continues = resume and header == self._header
            if self._continues:
                self._read(stream)
            elif resume and header.endswith(b"\n"):
                cause = "it is the journal of other instances, settings or solver files"
                raise InputError(f"{cause}; leave out --resume to start again", str(path))
            elif header:
                # Its runs may be of a solver that has since been rebuilt, so none is used again.
                path.replace(self._set_aside)
                _log.warning(
                    "starting again; to continue the unfinished run instead, "
                    f"rename {self._set_aside} without its .old and add --resume"
                )

    def _read(self, stream: IO[bytes]) -> None:
        decoder = msgspec.json.Decoder(tuple[Place, Attempt])
        for line in stream:
            with suppress(msgspec.DecodeError):
                place, attempt = decoder.decode(line)
                self.finished[place] = attempt
                self.holds_runs = True

    def record(self, place: Place, attempt: Attempt) -> None:
        try:
            self._write(place, attempt)
            self.holds_runs = True
        except OSError as error:
            if not self._optional:
                raise InputError(f"cannot write it: {error.strerror}", str(self.path)) from None

    def _write(self, place: Place, attempt: Attempt) -> None:
        if self._stream is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._stream = self.path.open("ab" if self._continues else "wb", buffering=0)
            self._stream.write(b"\n" if self._continues else self._header)
        # What a solver printed can be megabytes, and its claims are already in the run.
        brief = replace(attempt, reply=None)
        self._stream.write(msgspec.json.encode((place, brief)) + b"\n")

    def close(self) -> None:
        if self._stream:
            self._stream.close()

    def discard(self) -> None:
        self.close()
        for path in (self.path, self._set_aside):
            with suppress(OSError):
                path.unlink()
