"""The fields of a request. Every refusal names the field to blame."""

import base64
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from puzzles.errors import InputError, excerpt

LONGEST_TEXT = 100_000
"""Room for the largest grid of any puzzle, however it is spaced."""
LARGEST_UPLOAD = 32 * 2**20

_LABELS = {
    "--allow-offensive": "compare make --allow-offensive",
    "adding --words": "the word list",
    "a further --words list": "a list of your own",
    "; raise --timeout or lower --effort": "; allow more seconds",
    r"say (?:which with --size|--size \w+ or --size \w+)": "write one sudoku, all on one line",
    "say --zero value or empty": "count the values from 1, and write an empty cell as a dot",
    "give the goal of several boards as --goal": "give one board at a time",
    "--difficulty": "“Difficulty”",
    "--encoding": "“Encoding”",
    "--words": "“Word list”",
}
"""By regular expression. A test provokes the real message of each, in case that is reworded."""
_PHRASE = re.compile("|".join(f"({phrase})" for phrase in _LABELS))


def for_the_page(message: str) -> str:
    """Advice about a command-line option becomes advice about the page's field."""
    labels = list(_LABELS.values())
    return _PHRASE.sub(lambda phrase: labels[(phrase.lastindex or 1) - 1], message)


class FieldError(InputError):
    def __init__(self, field: str, cause: str, advice: str | None = None) -> None:
        super().__init__(cause, advice=advice)
        self.field = field


def blame(error: InputError, field: str, line: str | None = "line") -> FieldError:
    """The field takes the place of a file's name. `line` is what to call a line, if anything."""
    number = (error.place or "").rpartition(":")[2]
    place = f"{line} {number}: " if line and number.isdigit() else ""
    return FieldError(field, place + error.cause, error.advice)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise blame(error, field) from None


class Form:
    """A field with no default is required."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._unread = dict(fields)

    def has(self, name: str) -> bool:
        return name in self._unread

    def text(self, name: str, default: str | None = None, longest: int = LONGEST_TEXT) -> str:
        value = self._unread.pop(name, default)
        if not isinstance(value, str):
            raise FieldError(name, f"{name} must be given, as text")
        if len(value) > longest:
            raise FieldError(name, f"{name} may have at most {longest:,} characters")
        return value

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(name, default)
        if value not in choices:
            raise FieldError(name, f"{name} is one of {', '.join(choices)}, not {excerpt(value)}")
        return value

    def number(self, name: str, least: int, most: int, default: int | None = None) -> int:
        value = self._unread.pop(name, default)
        if type(value) is not int or not least <= value <= most:
            raise FieldError(name, f"{name} must be a whole number from {least:,} to {most:,}")
        return value

    def flag(self, name: str) -> bool:
        value = self._unread.pop(name, False)
        if not isinstance(value, bool):
            raise FieldError(name, f"{name} must be true or false")
        return value

    def content(self, name: str) -> bytes:
        text = self.text(name, longest=2 * LARGEST_UPLOAD)
        try:
            content = base64.b64decode(text, validate=True)
        except ValueError:
            raise FieldError(name, f"{name} must be a file's content, in base64") from None
        if len(content) > LARGEST_UPLOAD:
            raise FieldError(name, f"a file may have at most {LARGEST_UPLOAD // 2**20} MB")
        return content

    def refuse_the_rest(self) -> None:
        if self._unread:
            name = min(self._unread)
            raise FieldError(name[:40], f"this action has no field {excerpt(name)}")
