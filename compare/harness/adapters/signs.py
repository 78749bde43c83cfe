"""What a reply shows apart from any answer. An adapter's `NO` and `USUAL` are such signs."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from compare.harness.adapters.adapter import Constants
from compare.harness.results.attempt import Reply
from puzzles.captions import denies, denies_plainly, gives_up, lines_of, wording

UNFINISHED = "leaves it unfinished"
SILENT = "gives nothing"
SAYS = "says "
_OUT_OF_INPUT = re.compile(
    r"^EOFError|NoSuchElementException.*\n\s+at \S*java\.util\.Scanner", re.MULTILINE
)
_STACK_TRACE = re.compile(r"^Traceback|^\s+at \S|Assertion|^terminate called|panicked", re.M)
SUCCESS = re.compile(r"(?<!not )(?<!be )\b(?:solved|success)", re.IGNORECASE)
_MOST_LINES = 200
"""What a solver has to say of its answer is at one end of its output or the other."""


def ended_badly(reply: Reply) -> bool:
    """Asking for more input after the instance is only how some programs end."""
    return bool(reply.code) and not _OUT_OF_INPUT.search(reply.errors)


@dataclass
class Signs:
    reply: Reply
    constants: Constants
    text: str
    """Where the answer should be."""
    is_printed: bool
    is_text_form: bool

    @property
    def value(self) -> Any:
        return self.text if self.is_printed else self.reply.values.get("returned")

    @property
    def solved(self) -> bool | None:
        """The solver's own yes or no, beside its answer."""
        return self.reply.values.get("solved")

    @property
    def says_solved(self) -> bool:
        is_said = self.is_printed and UNFINISHED not in self.constants.no
        return bool(self.solved) or (is_said and any(map(SUCCESS.search, self.lines)))

    @property
    def crashed(self) -> bool:
        return ended_badly(self.reply) or not (self.is_printed or "returned" in self.reply.values)

    @cached_property
    def ending(self) -> str | None:
        """How it crashed, if its author may have meant it to."""
        reply = self.reply
        if raised := reply.values.get("raised"):
            return f"raises {raised}"
        said = [line for line in _ends(self._printed + reply.errors) if wording(line)]
        denial = next((line for line in reversed(said) if denies(line)), None)
        is_killed = reply.code <= 0 or 128 < reply.code < 255  # as a shell reports a signal
        if is_killed or (_STACK_TRACE.search(reply.errors) and not denial):
            return None
        return f"exits with {reply.code}: {wording(denial or ''.join(said[-1:]))}".rstrip(": ")

    @cached_property
    def lines(self) -> list[str]:
        """Those that speak for the solver. A function's prints do so only to give up."""
        is_said = self.is_printed and not _OUT_OF_INPUT.search(self.reply.errors)
        return _ends(self.text) + (_ends(self.reply.errors) if is_said else [])

    @cached_property
    def news(self) -> list[str]:
        return self._unusual(self.lines)

    @cached_property
    def all(self) -> list[str]:
        signs = [SAYS + words for line in self.lines if (words := wording(line))]
        is_bare = not (self.value and isinstance(self.value, list | str | dict))
        return [*signs, f"returns {self.value!r}"] if is_bare and not self.is_printed else signs

    @cached_property
    def spoken(self) -> list[str]:
        errors = [line for line in _ends(self.reply.errors) if not line[:1].isspace()]
        return _ends(self.text) + _ends(self.reply.printed) + errors

    @property
    def surrender(self) -> str | None:
        if "gave_up" in self.reply.values:
            return str(self.reply.values["gave_up"] or "gave up")
        return next((line.strip() for line in self._unusual(self.spoken) if gives_up(line)), None)

    @property
    def denies(self) -> bool:
        return any(denies(line) or SAYS + wording(line) in self.constants.no for line in self.news)

    @property
    def ends_in_denial(self) -> bool:
        """A function may print its "no", and still hand back what it was given."""
        return any(map(denies, _ends(self.reply.printed.strip())[-1:]))

    @property
    def denials(self) -> list[str]:
        """Beside an answer, only a line that says nothing else can be taken for a "no"."""
        no = self.constants.no
        return [it for it in self.news if denies_plainly(it) or SAYS + wording(it) in no]

    @property
    def _printed(self) -> str:
        return self.text if self.is_printed else self.reply.printed

    def _unusual(self, lines: list[str]) -> list[str]:
        usual = self.constants.usual
        return [line for line in lines if SAYS + wording(line) not in usual] if usual else lines


def _ends(text: str) -> list[str]:
    lines = lines_of(text) if text else []
    return lines[:_MOST_LINES] + lines[_MOST_LINES:][-_MOST_LINES:]
