"""How much each line is suspected before any edit is tried, from the cases that run it."""

import re
from collections import Counter
from collections.abc import Sequence
from math import sqrt

from compare.hunt.locate.bench import Edits, Line, Outcome, Test
from compare.hunt.locate.suite import Suite
from compare.hunt.locate.syntax import Source

_TRACING_IS_SLOWER = 4
_FEWEST_CUT = 3
_NOT_RUN = 0.03
"""What is missing from a failing run may yet be why it fails."""
_AT_LOADING = 0.6
"""Tables and constants are made before any case, so no trace shows them."""
_PLACE = re.compile(r"([\w$.-]+\.\w+):(\d+)")


class Coverage:
    def __init__(
        self, suite: Suite, edits: Edits, failing: dict[Test, Outcome], passing: Sequence[Test]
    ) -> None:
        """Of the copy with these edits. The first of the failing cases is the one to be mended."""

        failed = [trace for test in failing if (trace := _traced(suite, edits, test))]
        self._passing = {test: _traced(suite, edits, test) for test in passing if failed}
        self.is_known = bool(failed)
        self._failed = Counter(line for trace in failed for line in trace)
        self._passed = Counter(line for trace in self._passing.values() for line in trace)
        self._failures = len(failed)
        self._best = max(map(self._ochiai, self._failed), default=1.0)
        self.crashes: list[Line] = []
        """Where it crashes, and then the calls that led there."""
        self.hangs: list[Line] = []
        for outcome in failing.values():
            places = outcome.stack or _named_in(outcome.message, suite.bench.sources)
            stops = self.crashes if outcome.result == "crash" else self.hangs
            stops += (it for it in dict.fromkeys(places) if it not in stops)
        self.behind_crash: set[Line] = set()
        """The lines that let it come to the crash, or made what it crashed on."""
        for source, line in self.crashes[:1]:
            near = {source.guard_of(line), *source.origins_of(line)}
            self.behind_crash = {(source, it) for it in near if it} | set(self.crashes[1:2])

    def suspicion(self, source: Source, line: int) -> float:
        """1 for a line that is as bad as any by Ochiai's measure, and more where it crashed."""
        if (source, line) in self.crashes[:1]:
            return 2.5
        if (source, line) in self.behind_crash:
            return 1.6
        if not self.is_known:
            return 1.0
        first = source.statement_lines.get(line, line)
        score = max(self._ochiai((source, line)), self._ochiai((source, first))) / self._best
        if not score:
            is_demonstration = "__name__" in source.text_of(source.guard_of(line) or 0)
            return _NOT_RUN if source.function_at(line) or is_demonstration else _AT_LOADING
        is_on_stack = (source, line) in self.crashes or (source, line) in self.hangs
        return (0.25 + 0.75 * score**2) * (1.2 if is_on_stack else 1)

    def cut_out_by(self, suite: Suite, edits: Edits) -> set[Line]:
        """The lines that its passing cases no longer run, unless they are only one or two."""
        lines = set(self._passed) - {(it.source, line) for it in edits for line in it.lines}
        for test in sorted(self._passing, key=lambda it: -len(self._passing[it])):
            if len(lines) < _FEWEST_CUT:
                break
            if lines & self._passing[test]:
                lines -= _traced(suite, edits, test) or lines
        return lines if len(lines) >= _FEWEST_CUT else set()

    def _ochiai(self, line: Line) -> float:
        failed = self._failed[line]
        return failed and failed / sqrt(self._failures * (failed + self._passed[line]))


def _traced(suite: Suite, edits: Edits, test: Test) -> set[Line]:
    return suite.bench.reached(edits, test, _TRACING_IS_SLOWER * suite.brief_limit(test)) or set()


def _named_in(message: str, sources: Sequence[Source]) -> list[Line]:
    """Java and JavaScript write their stack, the innermost call first."""
    by_name = {source.path.name: source for source in sources}
    return [(by_name[name], int(line)) for name, line in _PLACE.findall(message) if name in by_name]
