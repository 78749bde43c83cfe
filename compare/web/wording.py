"""Errors, notes and advice in the page's words: an option is called by its field's label."""

import re
from collections.abc import Iterable

from puzzles.errors import InputError, Mention, as_flag, can_follow, worded

_LABELS = {
    "blocks": "“Blocks”",
    "difficulty": "“Difficulty”",
    "encoding": "“Encoding”",
    "goal": "“Goal”",
    "pocket": "“Pocket”",
    "scramble": "“Shuffling”",
    "style": "“Style”",
    "timeout": "“Seconds to fill”",
    "words": "“Word list”",
}

_INSTEAD = {
    "size": "write one puzzle, all on one line",
    "zero": "count the values from 1, and write an empty cell as a dot",
}
"""What to advise where the remedy is an option that the page has no field for."""
_QUOTED = re.compile(r"(?<!\w)'[^']*'|`([^`]+)`")


def _label(mention: Mention) -> str | None:
    label = _LABELS.get(mention.name)
    return label if label is None or mention.value is None else f"{label} set to {mention.value}"


def _name(mention: Mention) -> str:
    return _label(mention) or f"the command line’s {as_flag(mention)}"


def for_the_page(text: str) -> str:
    """A terminal's backticks become quotes. Whatever is quoted from the user's own text stays."""
    return _QUOTED.sub(lambda it: f"“{it[1]}”" if it[1] else it[0], worded(text, _name))


def followable(advice: Iterable[str]) -> list[str]:
    return [for_the_page(each) for each in advice if can_follow(each, _label)]


def explained(error: InputError) -> str:
    advice = _INSTEAD.get(error.option or "", error.advice)
    if advice and not can_follow(advice, _label):
        advice = None
    return for_the_page(InputError(error.cause, error.place, advice).worded(_name))
