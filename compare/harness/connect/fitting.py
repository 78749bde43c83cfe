"""Which place and reading make sense of a solver's replies to the probes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import starmap, takewhile
from typing import Any, Literal

from compare.harness.connect import places
from compare.harness.connect.calls import parse
from compare.harness.connect.ordering import form_of
from compare.harness.connect.reading import Claim, Reader
from compare.harness.connect.signs import Signs, ended_badly
from compare.harness.results.attempt import Attempt
from compare.harness.results.connection import Connection
from puzzles.customs import TEXT, Found, Probe
from puzzles.record import Options, Puzzle

Grade = Literal["right", "near", "foreign", "no", "gave up", "nothing", "crash", "slow"]
"""`near` is a wrong answer to this probe, and `foreign` one that may be to some other instance."""
Replies = Mapping[Probe[Any], Attempt]


@dataclass(frozen=True)
class Fit:
    connection: Connection
    replies: Replies
    grades: Counter[Grade]
    """Of the probes that only a solver that has read them can get right."""
    finished: Grade | None = None
    """The grade of the probe that is solved as it stands."""
    has_shape: bool = False
    """Some reply holds an answer, or an unfinished one that is more than an echo."""
    is_astray: bool = False
    """Its answers change with the probes, but are not to them."""
    has_fault: bool = False
    """Some answer breaks off."""
    vouched: bool = False
    """Something else shows that it read the probes, such as being right by another convention."""
    use: str = "plain"
    """That of its way of reading."""
    luck: int = 1
    patient: bool = False
    """It was given its full time."""

    @property
    def evidence(self) -> int:
        return self.grades["right"] + self.grades["near"]

    @property
    def holds(self) -> bool:
        """Whether it has read the probes. One answer is luck if the others are unreadable."""
        right, is_sure = self.grades["right"], self.use != "partial"
        is_alone = right and not (self.grades["nothing"] or self.grades["foreign"])
        is_alone = is_alone and (self.luck <= 1 or self.finished == "right")
        return (
            self.vouched or self.evidence > self.luck or (is_sure and bool(right > 1 or is_alone))
        )

    @property
    def is_beyond_luck(self) -> bool:
        """A solver of smaller boards may come near on some probes, by reading part of each."""
        return self.grades["right"] > 2 or self.evidence == self.grades.total() > 2

    @property
    def flawless(self) -> bool:
        others = set(self.grades) | {self.finished or "right"}
        return self.grades["right"] > 0 and others <= {"right", "slow"} and self.use != "doubtful"

    def outputs(self) -> Iterator[tuple[Probe[Any], str]]:
        for probe, attempt in self.replies.items():
            if attempt.reply:
                yield probe, Signs(attempt.reply, self.connection).text

    @property
    def score(self) -> tuple[int, int, bool, bool]:
        return self.grades["right"], self.evidence, self.use != "doubtful", self.finished == "right"


class Fitter:
    def __init__(
        self, puzzle: Puzzle[Any], options: Options, stated: Mapping[str, str], is_plain: bool
    ) -> None:
        """A solver that `is_plain` is held to all that our text form says, if it takes that."""
        assert puzzle.customs
        self._puzzle = puzzle
        self._customs = puzzle.customs
        self._reader = Reader(puzzle, options)
        self._stated = stated
        self._is_plain = is_plain
        self._ways = self._customs.ways(options)

    def best(self, connection: Connection, replies: Replies) -> Fit:
        """What a function returns is its answer, even if a better one lies elsewhere."""
        heard = [attempt.reply for attempt in replies.values() if attempt.reply]
        heard = [reply for reply in heard if not ended_badly(reply)]
        returned = self._places(it for reply in heard for it in places.returned_places(reply))
        in_place = self._customs.in_place
        left_in = [it for reply in heard for it in places.other_places(reply, in_place)]
        # A program's variables are its own business, unless the instance was put into one.
        others = self._places(
            left_in if parse(connection.call).steps else ["printed"] * bool(heard)
        )
        given = self._best_in(returned, connection, replies)
        if given and given.flawless:
            return self._or_whole(given)
        left = self._best_in(others, connection, replies)
        if given and given.has_shape:
            return replace(given, vouched=bool(left and left.holds))
        fits = [fit for fit in (given, left) if fit] or [self.fit(connection, replies)]
        return max(fits, key=lambda fit: (fit.holds, fit.score[:2], fit.grades["no"], fit.score))

    def _or_whole(self, fit: Fit) -> Fit:
        """A right path in one part of what it returns must not hide a wrong one in another."""
        if (
            self._customs.in_place
            or fit.connection.answer == "returned"
            or "answer" in self._stated
        ):
            return fit
        whole = self.fit(replace(fit.connection, answer="returned"), fit.replies)
        return whole if whole.is_beyond_luck and not whole.has_fault and fit.use == "plain" else fit

    def _places(self, found: Iterable[str]) -> list[str]:
        stated = self._stated.get("answer")
        return [place for place in dict.fromkeys(found) if stated in (None, place)]

    def _best_in(self, group: list[str], connection: Connection, replies: Replies) -> Fit | None:
        """A reading that passes over a path is taken only where there is no path to be wrong."""
        readings = list(self._readings(connection))
        partial = [name for name in readings if self._ways[name].use == "partial"]
        whole = [name for name in readings if name not in partial]
        best = _best(self._fits(group, whole, connection, replies))
        if (
            best
            and best.holds
            and (best.grades["right"] > 1 or best.connection.reading == whole[0])
        ):
            return best
        part = _best(self._fits(group, partial, connection, replies))
        return _best(fit for fit in (best, part) if fit)

    def _readings(self, connection: Connection) -> Iterator[str]:
        if (stated := self._stated.get("reading")) is not None:
            yield stated
            return
        is_ours = self._is_plain and form_of(connection) == TEXT
        for name, way in self._ways.items():
            if way.use != "stated" and not (is_ours and way.use in ("foreign", "doubtful")):
                yield name

    def _fits(
        self, group: list[str], readings: list[str], connection: Connection, replies: Replies
    ) -> Iterator[Fit]:
        for place in group:
            for reading in readings:
                each = replace(connection, answer=place, reading=reading)
                yield (fit := self.fit(each, replies))
                if place == "printed" and fit.evidence + fit.grades["foreign"]:
                    later = self.fit(replace(each, preamble=_preamble(replies)), replies)
                    yield from [later] if later.flawless and later.grades["right"] > 2 else []

    def fit(self, connection: Connection, replies: Replies) -> Fit:
        graded = {it: self._grade(it, attempt, connection) for it, attempt in replies.items()}
        finished = next((graded.pop(it)[0] for it in replies if it.role == "finished"), None)
        founds = {probe: found for probe, (_, found) in graded.items()}
        grades = Counter(grade for grade, _ in graded.values())
        claims = {(tuple(found.answers), found.length) for found in founds.values()}
        if len(graded) > 2 and len(claims) == 1 and claims != {((), None)}:
            grades, founds = Counter({"foreign": len(graded)}), {}  # it has not read its input
        way = self._ways.get(connection.reading or "")
        use = way.use if way else "plain"
        # Figures of any kind come near under a rarer reading, so there only right answers count.
        is_usual = connection.reading in (None, next(iter(self._ways))) or use == "partial"
        answered = (
            (it, replace(found, fault=None)) for it, found in founds.items() if found.answers
        )
        fit = Fit(
            connection,
            replies,
            grades,
            finished,
            is_astray=self._customs.in_place and grades["foreign"] == len(claims) > 2,
            has_fault=any(found.fault for found in founds.values()),
            vouched=sum(starmap(self._is_right, answered)) > 2,
            use=use,
            luck=self._customs.luck if is_usual else len(replies),
        )
        has_shape = any(self._has_shape(probe, found) for probe, (_, found) in graded.items())
        return replace(fit, has_shape=has_shape if self._customs.in_place else fit.holds)

    def _has_shape(self, probe: Probe[Any], found: Found) -> bool:
        shown = [*found.answers, *filter(None, [found.unfinished])]
        return any(text != self._puzzle.text(probe.instance) for text in shown)

    def _grade(
        self, probe: Probe[Any], attempt: Attempt, connection: Connection
    ) -> tuple[Grade, Found]:
        if attempt.reply is None:
            return "slow" if attempt.run.status == "timeout" else "crash", Found()
        signs = Signs(attempt.reply, connection)
        claim = self._reader.claim(probe.instance, signs)
        found = claim.found
        if found.unfinished and list(found.answers) == [found.unfinished]:
            is_ours = form_of(connection) == TEXT
            return "foreign" if is_ours else "nothing", replace(found, answers=())
        if found.claims:
            is_right = claim.kind != "no" and self._is_right(probe, found)
            is_near = self._is_right(probe, found) or self._customs.resembles(probe, found)
            return "right" if is_right else "near" if is_near else "foreign", found
        return _without_answer(claim, signs.crashed), found

    def _is_right(self, probe: Probe[Any], found: Found) -> bool:
        """A path that is not the shortest is still read rightly."""
        if found.fault or not found.answers:
            return not found.fault and found.length == probe.cost
        return not any(self._puzzle.check(probe.instance, it).fault for it in found.answers)


def _without_answer(claim: Claim, has_crashed: bool) -> Grade:
    if claim.kind == "no" and not claim.found.unfinished:
        return "no"
    if claim.kind == "gave up" and not claim.found.doubt:
        return "gave up"
    return "crash" if has_crashed else "nothing"


def _best(fits: Iterable[Fit]) -> Fit | None:
    best = None
    for fit in fits:
        if fit.flawless:
            return fit
        if best is None or (fit.score, fit.has_shape) > (best.score, best.has_shape):
            best = fit
    return best


def _preamble(replies: Replies) -> int:
    """The lines that it prints first whatever it is given, such as an example."""
    outputs = [it.reply.printed.split("\n") for it in replies.values() if it.reply]
    return len(list(takewhile(lambda lines: len(set(lines)) == 1, zip(*outputs, strict=False))))
