"""The fields of a request, as a msgspec Struct. Every refusal names the field to blame."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo

from compare.harness.results.model import LARGEST_SEED
from puzzles.errors import InputError, Message, excerpt

LONGEST_TEXT = 100_000
"""Room for the largest grid of any puzzle, however it is spaced."""
LARGEST_UPLOAD = 32 * 2**20
LONGEST_TIMEOUT = 600


def whole(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most, description=f"a whole number from {least:,} to {most:,}")


def text(longest: int) -> Meta:
    return Meta(max_length=longest, description=f"text of at most {longest:,} characters")


def one_of(choices: Collection[str]) -> Meta:
    pattern = rf"\A(?:{'|'.join(map(re.escape, choices))})\Z"
    return Meta(pattern=pattern, description=f"one of {', '.join(choices)}")


Text = Annotated[str, text(LONGEST_TEXT)]
Flag = Annotated[bool, Meta(description="true or false")]
Seed = Annotated[int, whole(0, LARGEST_SEED)]
Timeout = Annotated[int, whole(1, LONGEST_TIMEOUT)]
Content = Annotated[
    bytes,
    Meta(
        max_length=LARGEST_UPLOAD,
        description=f"a file of at most {LARGEST_UPLOAD // 2**20} MB, in base64",
    ),
]


class Request(Struct):
    """Each field's type has a description, which is what a refusal says that it must be."""


Asked = TypeVar("Asked", bound=Request)


class FieldError(InputError):
    def __init__(self, field: str, cause: str, advice: str | None = None) -> None:
        super().__init__(cause, advice=advice)
        self.field = field


def validated(given: Mapping[str, object], kind: type[Asked]) -> Asked:
    """A field at a time, since msgspec says which one failed only inside its message."""
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    values = {name: _value(fields[name], given[name]) for name in fields if name in given}
    if missing := [name for name, field in fields.items() if field.required and name not in given]:
        raise FieldError(
            missing[0], f"{missing[0]} must be given, as {_wanted(fields[missing[0]])}"
        )
    if (unknown := min(given.keys() - fields.keys(), default=None)) is not None:
        raise FieldError(unknown[:40], f"this action has no field {excerpt(unknown)}")
    return kind(**values)


def _value(field: FieldInfo, given: object) -> object:
    try:
        return msgspec.convert(given, field.type)
    except (msgspec.ValidationError, UnicodeError):
        raise FieldError(field.name, f"{field.name} must be {_wanted(field)}") from None


def _wanted(field: FieldInfo) -> str:
    return str(msgspec.json.schema(field.type)["description"])


def blame(error: InputError, field: str, line: str | None = "line") -> FieldError:
    """The field takes the place of a file's name. `line` is what to call a line, if anything."""
    number = (error.place or "").rpartition(":")[2]
    place = f"{line} {number}: " if line and number.isdigit() else ""
    return FieldError(field, Message(place, error.cause), error.advice)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise blame(error, field) from None
