"""The one error that bad usage or bad input raises, and messages that mention options.

An option is `--min-score` on the command line, `min_score` in Python and a labelled field on the
page. So a message keeps its options as data, and each front end words them:

    >>> error = InputError("no word is left", advice="lower " + option("min-score"))
    >>> str(error)
    'no word is left; lower `min_score`'
    >>> error.worded(as_flag)
    'no word is left; lower --min-score'
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self


class Mention(NamedTuple):
    """An option that a message speaks of."""

    name: str
    """With `-` between its words."""
    value: str | int | None = None


Wording = Callable[[Mention], str | None]
"""What a front end calls an option. None if it does not offer that one."""


def as_keyword(mention: Mention) -> str:
    value = "" if mention.value is None else f"={mention.value!r}"
    return f"`{mention.name.replace('-', '_')}{value}`"


def as_flag(mention: Mention) -> str:
    dashes = "-" if len(mention.name) == 1 else "--"
    return dashes + mention.name + ("" if mention.value is None else f" {mention.value}")


class Message(str):
    """Text that remembers the options in it. As a `str`, it is worded for Python.

    Build one with `option`, `+` and `joined`. An f-string would keep only the text.
    """

    parts: tuple[str | Mention, ...]

    def __new__(cls, *parts: str | Mention) -> Self:
        flat = [each for part in parts for each in getattr(part, "parts", [part])]
        message = super().__new__(
            cls, "".join(part if isinstance(part, str) else as_keyword(part) for part in flat)
        )
        message.parts = tuple(flat)
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def option(name: str, value: str | int | None = None) -> Message:
    return Message(Mention(name, value))


def joined(separator: str, texts: Iterable[str]) -> Message:
    return Message(*[part for text in texts for part in (separator, text)][1:])


def mentions(text: str) -> list[Mention]:
    return [part for part in Message(text).parts if isinstance(part, Mention)]


def worded(text: str, wording: Wording) -> str:
    """An option that the front end does not offer goes by its bare name."""
    return "".join(
        part if isinstance(part, str) else wording(part) or part.name
        for part in Message(text).parts
    )


def can_follow(advice: str, wording: Wording) -> bool:
    """Whether the front end offers every option that the advice needs."""
    return all(map(wording, mentions(advice)))


class InputError(ValueError):
    """The user must change something. Any of its texts may be a `Message`."""

    details = ""
    """Lines to show under it as they are, such as a compiler's."""

    def __init__(self, cause: str, place: str | None = None, advice: str | None = None) -> None:
        self.cause = cause
        self.place = place
        self.advice = advice
        """What to do about it. A front end that cannot follow it leaves it out."""
        super().__init__(self.worded(as_keyword))

    @property
    def option(self) -> str | None:
        """The option to change, as a Python keyword, if there is one."""
        found = mentions(Message(self.place or "", self.cause, self.advice or ""))
        return found[0].name.replace("-", "_") if found else None

    def worded(self, wording: Wording) -> str:
        text = Message(self.place, ": ", self.cause) if self.place else self.cause
        if self.advice and can_follow(self.advice, wording):
            text = Message(text, "; ", self.advice)
        return worded(text, wording)

    def within(self, place: str) -> "InputError":
        """The same error, met in something larger such as a file."""
        inner = Message(place, ": ", self.place) if self.place else place
        wider = InputError(self.cause, inner, self.advice)
        wider.details = self.details
        return wider


def excerpt(text: str, width: int = 40) -> str:
    """Quote a user's text for a message: short, on one line, control characters escaped."""
    return repr(text if len(text) <= width else text[: width - 1] + "…")
