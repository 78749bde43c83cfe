"""What a reply shows apart from any answer. A connection's `no` and `usual` are such signs."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from compare.harness.connect.places import LONGEST_RECORD, MISSING, value_at
from compare.harness.results.attempt import Reply
from compare.harness.results.connection import Connection
from puzzles.captions import denies, denies_plainly, gives_up, lines_of, wording
from puzzles.layouts import as_text

UNFINISHED = "leaves it unfinished"
SILENT = "gives nothing"
SAYS = "says "
_OUT_OF_INPUT = re.compile(
    r"^EOFError|NoSuchElementException.*\n\s+at \S*java\.util\.Scanner", re.M
)
_STACK_TRACE = re.compile(r"^Traceback|^\s+at \S|Assertion|^terminate called", re.MULTILINE)
_VERDICT = re.compile("solv|succ|found|ok", re.IGNORECASE)
_MOST_LINES = 200
"""What a solver has to say of its answer is at one end of its output or the other."""


def ended_badly(reply: Reply) -> bool:
    """Asking for more input after the instance is only how some programs end."""
    return bool(reply.code) and not _OUT_OF_INPUT.search(reply.errors)


def _is_text(value: Any) -> bool:
    """A path may begin with the move that led to the start, which is none."""
    return isinstance(value, str) and len(value.split()) == 1


@dataclass
class Signs:
    reply: Reply
    connection: Connection

    @cached_property
    def value(self) -> Any:
        return value_at(self.reply, self.connection.answer)

    @cached_property
    def text(self) -> str:
        """Where the answer should be."""
        if self.value is MISSING or self.value is None or isinstance(self.value, bool):
            return ""
        return as_text(self.value).encode(errors="replace").decode()

    @cached_property
    def flag(self) -> Any:
        """What it returned, if that is only a yes or a no; or the like ahead of its answer."""
        returned = self.reply.values.get("returned", MISSING)
        if isinstance(returned, dict):
            verdicts = (it for key, it in returned.items() if _VERDICT.search(key))
            return next((it for it in verdicts if isinstance(it, bool)), MISSING)
        if isinstance(returned, list) and 1 < len(returned) <= LONGEST_RECORD:
            if isinstance(returned[0], bool) or (
                returned[0] is None and not any(map(_is_text, returned))
            ):
                return returned[0]
            # Further on, False may as well mean that it did not run out of time.
            return tuple(it for it in returned if isinstance(it, bool)) or MISSING
        return MISSING if returned and isinstance(returned, list | str) else returned

    @property
    def crashed(self) -> bool:
        is_returned = self.connection.answer.startswith("returned")
        return ended_badly(self.reply) or (is_returned and "returned" not in self.reply.values)

    @cached_property
    def ending(self) -> str | None:
        """How it crashed, if its author may have meant it to."""
        reply = self.reply
        if raised := reply.values.get("raised"):
            return f"raises {raised}"
        said = [line for line in self._ends(reply.printed + reply.errors) if wording(line)]
        denial = next((line for line in reversed(said) if denies(line)), None)
        is_killed = reply.code <= 0 or 128 < reply.code < 255  # as a shell reports a signal
        if is_killed or (_STACK_TRACE.search(reply.errors) and not denial):
            return None
        return f"exits with {reply.code}: {wording(denial or ''.join(said[-1:]))}".rstrip(": ")

    @cached_property
    def lines(self) -> list[str]:
        """Those that speak for the solver. A function's prints do so only to give up."""
        if self.connection.answer == "printed":
            return self._ends(self.text) + self._ends(self.reply.errors)
        return self._ends(self.text)

    @cached_property
    def news(self) -> list[str]:
        return self._unusual(self.lines)

    @cached_property
    def all(self) -> list[str]:
        signs = [SAYS + words for line in self.lines if (words := wording(line))]
        if self.flag is not MISSING:
            signs.append(f"returns {self.flag!r}")
        if self.connection.answer not in ("printed", "returned") and self.value in (None, [], ""):
            signs.append(f"leaves {json.dumps(self.value)}")
        return signs

    @cached_property
    def beside(self) -> list[str]:
        """The wording of what it printed anywhere that might be taken for giving up."""
        return [SAYS + wording(line) for line in self._spoken() if gives_up(line)]

    @property
    def surrender(self) -> str | None:
        return next(
            (line.strip() for line in self._unusual(self._spoken()) if gives_up(line)), None
        )

    @property
    def denies(self) -> bool:
        return any(denies(line) or SAYS + wording(line) in self.connection.no for line in self.news)

    @property
    def contradictions(self) -> list[str]:
        """Beside an answer, only a line that says nothing else can be taken for a "no"."""
        learnt = [line for line in self.news if SAYS + wording(line) in self.connection.no]
        return learnt + [line for line in self.news if denies_plainly(line)]

    def _spoken(self) -> list[str]:
        errors = [line for line in self._ends(self.reply.errors) if not line[:1].isspace()]
        return self._ends(self.text) + self._ends(self.reply.printed) + errors

    def _unusual(self, lines: list[str]) -> list[str]:
        return [line for line in lines if SAYS + wording(line) not in self.connection.usual]

    @staticmethod
    def _ends(text: str) -> list[str]:
        lines = lines_of(text)
        return lines[:_MOST_LINES] + lines[_MOST_LINES:][-_MOST_LINES:]
