"""Which place and reading make sense of a solver's replies to the probes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Literal

from compare.harness.adapters.adapt import flag
from compare.harness.adapters.adapter import Constants
from compare.harness.adapters.reading import Reader
from compare.harness.adapters.signs import Signs, ended_badly
from compare.harness.probe import places
from compare.harness.probe.calls import Candidate
from compare.harness.results.attempt import Attempt, Reply
from puzzles.dialect import TEXT, Found, Probe
from puzzles.record import Options, Puzzle

Grade = Literal[
    "right", "near", "foreign", "log", "yes", "no", "gave up", "nothing", "crash", "slow"
]
"""`near` is a wrong answer to this probe, `foreign` one that may be to some other instance, `log`
the boards of a search that ended at the goal, and `yes` a claim of success with nothing to show."""
Replies = Mapping[Probe[Any], Attempt]


@dataclass(frozen=True)
class Fit:
    candidate: Candidate
    replies: Replies
    place: str
    constants: Constants
    grades: Counter[Grade] = field(default_factory=Counter)
    """Of the probes that only a solver that has read them can get right."""
    finished: Grade | None = None
    """The grade of the probe that is solved as it stands."""
    has_shape: bool = False
    """Some reply holds an answer, or an unfinished one that is more than an echo."""
    is_deaf: bool = False
    """It gives one and the same answer to every probe."""
    is_unfinished: bool = False
    """Each value in its place is the instance, untouched or partly solved."""
    shows_a_log: bool = False
    """Some reply holds the states of a search, or else leaves in doubt what it claims."""
    vouched: bool = False
    """Something else shows that it read the probes."""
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
        right, is_sure = self.grades["right"], self.use in ("plain", "stated")
        is_alone = right and not (self.grades["nothing"] or self.grades["foreign"])
        is_alone = is_alone and (self.luck <= 1 or self.finished == "right")
        is_much = self.evidence + self.grades["log"] > self.luck
        if self.shows_a_log and not right:  # A short log, too, looks like a wrong answer.
            is_much = False
        return self.vouched or is_much or (is_sure and bool(right > 1 or is_alone))

    def is_all(self, *grades: Grade) -> bool:
        """Whether it got these grades, or ran out of time, on every probe that is not finished."""
        is_thorough = sum(self.grades[it] for it in grades) > 3
        return is_thorough and self.grades.keys() <= {*grades, "slow"}

    @property
    def is_beyond_luck(self) -> bool:
        """A solver of smaller boards may come near on some probes, by reading part of each."""
        return self.grades["right"] > 2 or self.evidence == self.grades.total() > 2

    @property
    def flawless(self) -> bool:
        others = set(self.grades) | {self.finished or "right"}
        return self.grades["right"] > 0 and others <= {"right", "slow"} and self.use != "doubtful"

    @property
    def score(self) -> tuple[int, int, bool, bool]:
        read = self.evidence + self.grades["log"]
        return self.grades["right"], read, self.use != "doubtful", self.finished == "right"

    @property
    def heard(self) -> list[Reply]:
        """The replies of the calls that ended well."""
        ended = (it.reply for it in self.replies.values() if it.run.status != "timeout")
        return [reply for reply in ended if reply and not ended_badly(reply)]


class Fitter:
    def __init__(self, puzzle: Puzzle[Any], options: Options, stated: Mapping[str, str]) -> None:
        self._puzzle = puzzle
        self._stated = stated
        self._options = options
        self.reader = Reader(puzzle, options)
        self.unchanged: Mapping[str, Any] = {}
        """A Python file's globals before any call."""
        self._graded: dict[object, tuple[Attempt, tuple[Grade, Found]]] = {}
        """Reading a long log is dear. Holding each attempt keeps its id its own."""

    def best(self, candidate: Candidate, replies: Replies) -> Fit:
        """What a function returns is its answer, even if a better one lies elsewhere; but a bare
        number is no answer beside a path."""
        assert self._puzzle.dialect
        blank = Fit(
            candidate, replies, "printed" if candidate.is_program else "returned", Constants()
        )
        heard, in_place = blank.heard, self._puzzle.dialect.in_place
        left_in = (
            it for reply in heard for it in places.other_places(reply, in_place, self.unchanged)
        )
        given = None
        if not candidate.is_program:
            given = self._best_in(
                blank, (it for reply in heard for it in places.returned_places(reply))
            )
        if given and (given.flawless or given.is_deaf) and given.use != "partial":
            return given
        left = self._best_in(blank, left_in)
        if (
            given
            and given.has_shape
            and not (given.use == "partial" and left and left.flawless and left.use != "partial")
        ):
            return replace(given, vouched=given.vouched or bool(left and left.holds))
        fits = [fit for fit in (given, left) if fit] or [self.read(blank)]
        return max(
            fits,
            key=lambda it: (
                it.holds,
                it.score[:2],
                it.use != "partial",
                it.grades["yes"],
                it.grades["no"],
                it.score,
            ),
        )

    def _best_in(self, blank: Fit, found: Iterable[str]) -> Fit | None:
        """A reading that passes over a path is taken only where there is no path to be wrong."""
        assert self._puzzle.dialect
        ways = self._puzzle.dialect.ways(self._options)
        group = [it for it in dict.fromkeys(found) if self._stated.get("answer") in (None, it)]
        named = [self._stated["reading"]] if "reading" in self._stated else []
        whole = named or [name for name in ways if ways[name].use in ("plain", "doubtful")]
        partial = [name for name in ways if ways[name].use in ("fallback", "partial") and not named]
        best = _best(self._fits(blank, group, whole))
        if best and best.holds and (best.grades["right"] > 1 or best.constants.reading == whole[0]):
            is_read = best.flawless or best.vouched or best.evidence > best.luck
            partial = [it for it in partial if ways[it].use == "fallback" and not is_read]
        return _best(fit for fit in (best, *self._fits(blank, group, partial)) if fit)

    def _fits(self, blank: Fit, group: list[str], readings: list[str]) -> Iterator[Fit]:
        marks = blank.candidate.form.marks
        for place in group:
            for reading in readings:
                constants = Constants(reading=reading, marks=marks)
                yield (fit := self.read(replace(blank, place=place, constants=constants)))
                if place == "printed" and fit.evidence + fit.grades["foreign"]:
                    constants = replace(constants, skip_lines=self._preamble(fit))
                    later = self.read(replace(fit, constants=constants))
                    yield from [later] if later.flawless and later.grades["right"] > 2 else []

    def read(self, fit: Fit) -> Fit:
        """With the grades that its place and constants give."""
        dialect, reading = self._puzzle.dialect, fit.constants.reading
        assert dialect
        graded = {probe: self.grade(fit, probe, sent) for probe, sent in fit.replies.items()}
        finished = next((graded.pop(it)[0] for it in fit.replies if it.role == "finished"), None)
        grades = Counter(grade for grade, _ in graded.values())
        founds = {probe: found for probe, (_, found) in graded.items()}
        claims = {(tuple(found.answers), found.length) for found in founds.values()}
        is_deaf = len(graded) > 2 and len(claims) == 1 and claims != {((), None)}
        fit = replace(fit, is_deaf=is_deaf)
        if is_deaf:
            grades, founds = Counter({"foreign": len(graded)}), {}
        ways = dialect.ways(self._options)
        use = ways[reading].use if reading else "plain"
        if reading == "tile-moves" and fit.candidate.form == TEXT and "moves" not in self._options:
            use = "doubtful"  # the text form says whose moves they are
        # Figures of any kind come near under a rarer reading, so there only right answers count.
        is_usual = reading in (None, next(iter(ways))) or use == "partial"
        sound = (
            self._is_right(it, replace(found, fault=None))
            for it, found in founds.items()
            if found.answers
        )
        luck = dialect.luck if is_usual else len(fit.replies)
        fit = replace(
            fit, grades=grades, finished=finished, vouched=sum(sound) > 2, use=use, luck=luck
        )
        shown = (
            (it, text)
            for it, found in founds.items()
            for text in (*found.answers, found.unfinished)
        )
        has_shape = any(text and text != self._puzzle.text(it.instance) for it, text in shown)
        is_unfinished = fit.place != "printed" and all(it.unfinished for it in founds.values())
        return replace(
            fit,
            shows_a_log=any(it.doubt for it in founds.values()),
            is_unfinished=is_unfinished and bool(founds),
            has_shape=has_shape if dialect.in_place else fit.holds,
        )

    def signs(self, fit: Fit, probe: Probe[Any], reply: Reply) -> Signs:
        """What the adapter that reads this place would have given."""
        values, place = dict(reply.values), fit.place
        is_printed = place == "printed" and not fit.candidate.is_program
        if "returned" in values:
            values["returned"] = places.value_at(reply, place)
            said = flag(reply.values["returned"])
            is_bare = isinstance(reply.values["returned"], bool) and place != "returned"
            if place != "printed" and said is not None and (said or is_bare):
                values["solved"] = said
        is_text = fit.candidate.form == TEXT
        return self.reader.signs(
            probe.instance, replace(reply, values=values), fit.constants, is_printed, is_text
        )

    def grade(self, fit: Fit, probe: Probe[Any], attempt: Attempt) -> tuple[Grade, Found]:
        key = id(attempt), fit.place, fit.constants
        if key not in self._graded:
            self._graded[key] = attempt, self._grade(fit, probe, attempt)
        return self._graded[key][1]

    def _grade(self, fit: Fit, probe: Probe[Any], attempt: Attempt) -> tuple[Grade, Found]:
        assert self._puzzle.dialect
        if attempt.reply is None or attempt.run.status == "timeout":
            return "slow" if attempt.run.status == "timeout" else "crash", Found()
        signs = self.signs(fit, probe, attempt.reply)
        claim = self.reader.claim(probe.instance, signs)
        found = claim.found
        if found.unfinished and list(found.answers) == [found.unfinished]:
            return "yes" if signs.solved else "nothing", replace(found, answers=())
        if found.claims:
            is_right = self._is_right(probe, found)
            is_near = is_right or self._puzzle.dialect.resembles(probe, found)
            return (
                "right" if is_right and claim.kind != "no" else "near" if is_near else "foreign",
                found,
            )
        if claim.kind == "no" and not found.unfinished:
            return "no", found
        if claim.kind == "gave up" and not found.doubt:
            return "gave up", found
        return "crash" if signs.crashed else "log" if found.is_log else "nothing", found

    def _is_right(self, probe: Probe[Any], found: Found) -> bool:
        """A path that is not the shortest is still read rightly, unless none was needed."""
        if found.fault or not found.answers:
            return not found.fault and found.length == probe.cost
        checks = (self._puzzle.check(probe.instance, it) for it in found.answers)
        return not any(it.fault or (probe.cost == 0 and it.cost) for it in checks)

    def _preamble(self, fit: Fit) -> int:
        """The lines that it prints first whatever it is given, such as an example."""
        outputs = [str(places.value_at(reply, "printed")).split("\n") for reply in fit.heard]
        return len(list(takewhile(lambda lines: len(set(lines)) == 1, zip(*outputs, strict=False))))


def _best(fits: Iterable[Fit]) -> Fit | None:
    best = None
    for fit in fits:
        if fit.flawless:
            return fit
        if best is None or (fit.score, fit.has_shape) > (best.score, best.has_shape):
            best = fit
    return best
