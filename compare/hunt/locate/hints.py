"""Suspects and fixes as the JSON of `validate` holds them, and as every output shows them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from compare.hunt.huntfile import FindingRecord

Level = Literal["none", "lines", "fix"]


@dataclass(frozen=True)
class Suspect:
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Fix:
    diff: str
    cases: int
    """The fresh cases that the changed copy passed."""
    whole: bool
    """It mends every failure, and not only some."""


@dataclass(frozen=True)
class Hint:
    """One paragraph for a person to read."""

    level: Level
    sentence: str
    code: str = ""
    """Lines to be shown as they are."""


def shown(finding: "FindingRecord") -> list[Hint]:
    """The fix if there is one, and otherwise the suspects."""
    level = "fix" if finding.fix else "lines"
    hints = [hint for hint in finding.hints if hint.level == level]
    if hints or not finding.suspects:
        return hints
    first = finding.suspects[0]
    return [Hint("lines", f"Most likely at {first.file}:{first.line}:", f"    {first.text}")]


def as_text(finding: "FindingRecord") -> str:
    return "\n\n".join(f"{hint.sentence}\n{hint.code}".rstrip() for hint in shown(finding))
