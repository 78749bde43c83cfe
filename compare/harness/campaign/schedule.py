"""Which run of a campaign comes next, how long it may take, and which are not worth making."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from compare.harness.campaign.runner import Runner
from compare.harness.campaign.shortest import needs_search
from compare.harness.campaign.verdicts import judge_case
from compare.harness.judging.judge import Judge
from compare.harness.results.attempt import Attempt
from compare.harness.results.journal import Place
from compare.harness.results.model import Run
from compare.harness.specs import Builtin
from puzzles.record import Case

_GRACE_IN_ALL = 6.0
"""Seconds that a hopeless solver may waste on settled instances, shared among them."""
_LEAST_GRACE = 0.5
_MOST_GRACE = 4.0
_TIMES_THE_SLOWEST = 3
"""On a hard instance the grace is longer: so many times what the slowest finisher took."""
_LOOKAHEAD = 1024


class Turns:
    """The runs in their order. The solvers' turns flip at each instance and at each repeat, since
    the second to run finds the caches warm."""

    def __init__(self, runner: Runner, count: int, stopping: bool) -> None:
        self._count, self._repeats, self._fixed = count, runner.settings.repeat, stopping
        self._order = list(range(len(runner.specs)))
        if stopping:  # Those that are likeliest to settle an instance go first.
            reference, specs = runner.entry.reference, runner.specs
            self._order.sort(
                key=lambda n: (specs[n].label != reference, specs[n].family != "model")
            )

    def __iter__(self) -> Iterator[Place]:
        for index in range(self._count):
            for repeat in range(self._repeats):
                flipped = (index + repeat) % 2 and not self._fixed
                for number in reversed(self._order) if flipped else self._order:
                    yield index, repeat, number

    def before(self, number: int) -> list[int]:
        """The solvers that a fixed order puts before this one."""
        return self._order[: self._order.index(number)]


class Growth:
    """Who has timed out on all of one size, and so is spared the larger ones."""

    def __init__(self, sizes: Sequence[str | None], repeats: int) -> None:
        self._sizes = sizes
        self._runs = {size: count * repeats for size, count in Counter(sizes).items()}
        self._smaller = dict(zip(list(self._runs)[1:], self._runs, strict=False))
        self._lost: Counter[tuple[int, str | None]] = Counter()
        self._coped: set[tuple[int, str | None]] = set()

    def record(self, place: Place, run: Run) -> None:
        key = place[2], self._sizes[place[0]]
        if run.status in ("timeout", "skipped"):
            self._lost[key] += 1
        else:
            self._coped.add(key)

    def is_outgrown(self, place: Place) -> bool | None:
        """None until enough of the size before it has been run."""
        smaller = self._smaller.get(self._sizes[place[0]])
        if smaller is None or (place[2], smaller) in self._coped:
            return False
        return self._lost[place[2], smaller] == self._runs[smaller] or None


class Schedule:
    def __init__(
        self,
        runner: Runner,
        cases: Sequence[Case[Any]],
        sizes: Sequence[str | None],
        stopping: bool,
        done: Collection[Place],
    ) -> None:
        """With `stopping`, a solver has only a short grace on an instance that is settled."""
        self._runner, self._cases, self._stopping = runner, cases, stopping
        self._turns = Turns(runner, len(cases), stopping)
        self._growth = Growth(sizes, runner.settings.repeat)
        self._coming = (place for place in self._turns if place not in done)
        self._held: list[Place] = []
        self._attempts: dict[int, dict[int, Attempt]] = {}

    def record(self, place: Place, attempt: Attempt) -> None:
        index, _, number = place
        self._growth.record(place, attempt.run)
        if self._stopping:
            self._attempts.setdefault(index, {})[number] = attempt
            if len(self._attempts[index]) == len(self._runner.specs):
                del self._attempts[index]

    def take(self) -> Place | None:
        """None if all that are left wait for a run in progress."""
        if ready := next(filter(self._is_ready, self._held), None):
            self._held.remove(ready)
            return ready
        while len(self._held) < _LOOKAHEAD and (place := next(self._coming, None)):
            if self._is_ready(place):
                return place
            self._held.append(place)
        return None

    def _is_ready(self, place: Place) -> bool:
        ended = self._attempts.get(place[0], {})
        waits = self._stopping and any(it not in ended for it in self._turns.before(place[2]))
        return not waits and self._growth.is_outgrown(place) is not None

    def is_outgrown(self, place: Place) -> bool:
        return bool(self._growth.is_outgrown(place))

    def grace(self, place: Place) -> float | None:
        """The seconds that this run gets, if others have settled its instance already."""
        settings, spec = self._runner.settings, self._runner.specs[place[2]]
        attempts = self._attempts.get(place[0], {}).values()
        if not attempts or (
            settings.certify and isinstance(spec, Builtin) and spec.solver.certifies
        ):
            return None
        slowest = max((each.run.seconds for each in attempts if each.run.finished), default=0)
        share = min(max(_GRACE_IN_ALL / len(self._cases), _LEAST_GRACE), _MOST_GRACE)
        grace = max(share, _TIMES_THE_SLOWEST * slowest)
        return grace if grace < settings.timeout and self._settle(place[0], attempts) else None

    def _settle(self, index: int, attempts: Collection[Attempt]) -> bool:
        runner, case = self._runner, self._cases[index]
        certificate = runner.puzzle.certificate(case.instance, False) or case.refutation
        judge = Judge(runner.puzzle, case, certificate, runner.settings, runner.by_label)
        copies = [replace(each, run=replace(each.run)) for each in attempts]
        if needs_search(runner.puzzle, case.instance):
            return judge_case(runner, case, copies).verdict == "agree"
        return judge.judge(copies).verdict == "agree"
