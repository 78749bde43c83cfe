"""Numbered lines from a file, standard input or a string: where bytes become text."""

import io
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from puzzles.errors import InputError, option

DEFAULT_ENCODING = "utf-8-sig"
LONGEST_LINE = 1_000_000
SEPARATOR = "---"


class Line(NamedTuple):
    number: int
    text: str
    """Without its line ending."""


@dataclass(frozen=True)
class Source:
    """Input that is read lazily, so that a long file takes constant memory."""

    name: str
    opener: Callable[[], IO[bytes]]
    encoding: str = DEFAULT_ENCODING
    first_line: int = 1
    """The number of its first line, if it is the rest of a file."""

    @classmethod
    def from_path(cls, path: str | Path, encoding: str | None = None) -> "Source":
        """A file, or standard input for `-`."""
        if path == "-":
            return cls("<stdin>", lambda: sys.stdin.buffer, encoding or DEFAULT_ENCODING)
        return cls(str(path), lambda: Path(path).open("rb"), encoding or DEFAULT_ENCODING)

    @classmethod
    def from_bytes(cls, data: bytes, name: str, encoding: str | None = None) -> "Source":
        return cls(name, lambda: io.BytesIO(data), encoding or DEFAULT_ENCODING)

    @classmethod
    def from_text(cls, text: str, name: str = "<text>") -> "Source":
        return cls.from_bytes(text.encode(errors="replace"), name)

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def place(self, line: int) -> str:
        return f"{self.name}:{line}"

    def open(self) -> IO[bytes]:
        try:
            return self.opener()
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", self.name) from None

    def text(self) -> str:
        """All of it, with no limit on the length of a line."""
        return "\n".join(line.text for line in self.lines(sys.maxsize - 1))

    def lines(self, longest: int = LONGEST_LINE) -> Iterator[Line]:
        """Every line, whatever its ending."""
        with self.open() as raw:
            try:
                # Undecodable bytes pass as surrogates, so that the error can name their line.
                stream = io.TextIOWrapper(raw, self.encoding, errors="surrogateescape")
            except LookupError:
                cause = f"no such encoding: {self.encoding!r}"
                raise InputError(cause, option("encoding")) from None
            number = self.first_line
            try:
                while text := stream.readline(longest + 1):
                    if len(text) > longest:
                        cause = f"a line may have at most {longest:,} characters"
                        raise InputError(cause, self.place(number))
                    if b"\0" in text.encode():
                        raise UnicodeError
                    yield Line(number, text.removesuffix("\n"))
                    number += 1
            except UnicodeError:
                cause = f"this is not {self.encoding.removesuffix('-sig')} text"
                examples = " (such as utf-16, cp1253, iso-8859-7 or cp1251)"
                advice = "name its encoding with " + option("encoding") + examples
                raise InputError(cause, self.place(number), advice) from None
