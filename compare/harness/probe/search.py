"""Which of a file's ways in are solvers by the probes' evidence, and which go untested."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from compare.harness.probe.candidates import Candidates, WayIn
from compare.harness.probe.choosing import Chooser
from compare.harness.probe.confirming import Confirmer
from compare.harness.probe.fitting import Fit
from compare.harness.probe.menus import Menus
from compare.harness.probe.naming import is_helper, is_search, likely_solvers, stands_alone
from compare.harness.probe.outline import Entry, Outline, is_square
from compare.harness.probe.parameters import choices_of
from compare.harness.probe.sending import Sender
from compare.harness.specs import MAIN, CannotStart
from puzzles.dialect import TEXT

_PATIENT_TRIES = 3


@dataclass
class Solver:
    way: WayIn
    fit: Fit
    sender: Sender
    confirmed: bool = True

    @property
    def variant(self) -> str:
        name = self.way.entry.name if self.way.entry else MAIN
        name = "" if "menu" in self.way.choices else name
        return ":".join(filter(None, [name, *map("=".join, self.way.choices.items())]))


@dataclass
class Findings:
    solvers: list[Solver] = field(default_factory=list)
    untested: dict[str, str] = field(default_factory=dict)
    """What looks like a solver and could not be called, with the reason."""
    left_out: dict[str, str] = field(default_factory=dict)
    """What else was not run."""
    reached: set[str] = field(default_factory=set)
    """The functions that the solvers are, or call."""


class Search:
    def __init__(self, sender: Sender, outline: Outline, whole: bool = False) -> None:
        self._sender, self._source, self._spec = sender, sender.source, sender.source.spec
        self._outline, self._dialect = outline, sender.setup.dialect
        self.candidates = Candidates(sender, outline, whole)
        self.chooser = Chooser(sender, self.candidates)
        self._confirmer = Confirmer(sender, outline, self.candidates)
        self._found = Findings()
        self._failed: list[WayIn] = []

    def findings(self, known: frozenset[str] = frozenset()) -> Findings:
        """`known` are functions that are tested already, through another file."""
        name, found = self._spec.function, self._found
        if "call" in self._sender.setup.stated:
            self._try(self.candidates.stated())
        elif name == MAIN or "menu" in dict(self._spec.keywords):
            self._try_main() or self._try_example()
        elif name:
            any(self._try_entry(entry) for entry in self._outline.named(name))
        else:
            self._try_all(known)
        if not found.solvers and not known:
            found.solvers = self._slow_or_failing()
        for entry in (solver.way.entry for solver in found.solvers):
            found.reached |= (
                {entry.short_name, *self._outline.reach(entry)}
                if entry
                else self._main_reach | {MAIN}
            )
        return found

    def _try_all(self, known: frozenset[str]) -> None:
        """A Python file is first a module. Any other that has a `main` is first a program."""
        source, found = self._source, self._found
        outer, inner = likely_solvers(self._outline, self._dialect)
        if not source.is_python and (self._try_main() or self._try_example(flawless=True)):
            known |= self._main_reach
            outer = [
                it
                for it in outer
                if stands_alone(it) and "main" in {e.short_name for e in self._outline.entries}
            ]
        for entry in (it for it in outer if it.short_name not in known):
            if not found.solvers or (stands_alone(entry) and not self._is_covered(entry)):
                self._try_entry(entry)
        has_main = source.is_python and self._try_main()
        if not has_main and not any(it.fit.flawless for it in found.solvers) and not known:
            self._try_example()
        for entry in (it for it in inner if it.short_name not in known):
            self._try_inner(entry)
        self._account(outer)

    def _try_inner(self, entry: Entry) -> None:
        """A helper that works shows the form of what calls it, and never stands in for that."""
        found, outline = self._found, self._outline
        if self._is_covered(entry) or (found.solvers and not stands_alone(entry)):
            return
        callers = [
            it for it in self._failed if it.entry and entry.short_name in outline.reach(it.entry)
        ]
        if (is_helper(entry) and not callers and self._failed) or not self._try_entry(entry):
            return
        helper = found.solvers[-1].fit.candidate
        for way in callers:
            if fit := self._confirmer.failing(way, self._fits(way), [helper]):
                found.solvers[-1] = Solver(way, fit, self._sender)
                self._failed.remove(way)
                return
        if is_helper(entry) and callers:
            found.solvers.pop()

    def _account(self, outer: list[Entry]) -> None:
        found = self._found
        for way in self._failed if found.solvers else ():
            name = Solver(way, self._sender.tried[0], self._sender).variant
            if way.entry and self._is_covered(way.entry) and not way.choices:
                continue
            if (
                way.entry
                and stands_alone(way.entry)
                and (
                    fit := self._patiently(way)
                    or self._confirmer.failing(
                        way,
                        self._fits(way),
                        [it.fit.candidate for it in found.solvers if it.way.entry],
                    )
                )
            ):
                found.solvers.append(Solver(way, fit, self._sender))
            elif self._looks_like_a_solver(way):
                found.untested[name] = "no way of calling it gave an answer"
            elif way.entry is None or stands_alone(way.entry):
                found.left_out[name] = "it gave no answer, and seems to take no instance"
        is_run = any(it.way.entry is None for it in found.solvers) or any(
            it.entry is None for it in self._failed
        )
        if (
            found.solvers
            and not is_run
            and self._main_reach & {it.way.entry.short_name for it in found.solvers if it.way.entry}
        ):
            found.left_out[MAIN] = "it is a demonstration, which takes no input"

    def _looks_like_a_solver(self, way: WayIn) -> bool:
        if way.title:
            return is_search(way.title)
        if way.entry:
            is_one_choice = way.choices and any(
                it.way.entry == way.entry for it in self._found.solvers
            )
            takes_it = way.entry.parameters or way.entry.kind == "method" or way.candidates
            return stands_alone(way.entry) and bool(takes_it) and not is_one_choice
        has_example = any(
            it.value and is_square(it.value) and self._dialect.role(it.name.lower()) != "{goal}"
            for it in self._outline.examples
        )
        calls_it = self._main_reach & {
            it.way.entry.short_name for it in self._found.solvers if it.way.entry
        }
        return (
            bool(calls_it)
            and self._source.reads("stdin")
            and not has_example
            and not way.candidates[0].call.steps
        )

    @property
    def _main_reach(self) -> frozenset[str]:
        mains = [it for it in self._outline.entries if it.short_name == "main"]
        if self._source.is_python:
            mains = [Entry(MAIN, "function", uses=frozenset(self._source.main_uses))]
        return frozenset(name for it in mains for name in self._outline.reach(it))

    def _is_covered(self, entry: Entry) -> bool:
        """Whether a solver that has been found is this one, calls it, or is called by it."""
        for solver in self._found.solvers:
            other = solver.way.entry
            if (
                self._outline.are_one(entry, other)
                and entry.short_name in {other.short_name, *self._outline.reach(other)}
                if other
                else entry.short_name in self._main_reach
            ):
                return True
        return False

    def _try_entry(self, entry: Entry) -> bool:
        choices = list(
            choices_of(entry, self._outline, self._source.all_text, dict(self._spec.keywords))
        )
        ways = [
            WayIn(
                entry,
                self.candidates.of_entry(entry, words).candidates,
                named if choices[1:] else {},
            )
            for named, words in choices
        ]
        return any([self._try(way) for way in ways])  # noqa: C419 (each is tried)

    def _try_main(self) -> bool:
        source = self._source
        can_run = self._main_reach or source.language in ("", "JavaScript")
        if not (can_run and source.reads()):
            return False
        menus, wanted = Menus(self._sender, self.candidates), dict(self._spec.keywords).get("menu")
        for ways in self._programs(menus):
            failed = list(self._failed)
            if any([self._try(it) for it in ways if wanted in (None, it.choices.get("menu"))]):  # noqa: C419
                self._failed = [it for it in self._failed if it.entry or it.choices]
                self._failed += [
                    WayIn(None, [], {"menu": ",".join(key for key, _ in it)}, it[-1][1])
                    for it in menus.dead_ends
                    if it and not wanted
                ]
                return True
            self._failed = failed if ways and ways[0].choices else self._failed
        return False

    def _programs(self, menus: Menus) -> Iterator[list[WayIn]]:
        try:
            yield menus.numbered()
        except CannotStart as refusal:
            self.chooser.refusal = refusal
            return
        yield [way for way in [self.candidates.as_program()] if way.candidates]
        yield menus.by_name()

    def _try_example(self, flawless: bool = False) -> bool:
        """A function that fails may only lack what its own file does before calling it."""
        found, way = self._found, self.candidates.substituted()
        can_run = self._main_reach or self._source.language == "JavaScript"
        if not (way.candidates and can_run) or found.solvers[1:]:
            return False
        fit = (
            next((it for it in self._fits(way) if it.holds), None)
            if self._fits(way)
            else self.chooser.best(way)
        )
        if not (fit and self._is_solver(way, fit)) or (flawless and not fit.flawless):
            return False
        if not found.solvers or fit.score > found.solvers[0].fit.score:
            found.solvers = [Solver(way, fit, self._sender)]
        return True

    def _try(self, way: WayIn) -> bool:
        fit = self.chooser.best(way)
        if (fit and self._is_solver(way, fit)) or (
            way.entry is None
            and (
                fit := self._confirmer.failing(way, [it for it in self._fits(way) if it.has_shape])
            )
        ):
            self._found.solvers.append(Solver(way, fit, self._sender))
        else:
            self._failed.append(way)
            return False
        return True

    def _fits(self, way: WayIn) -> list[Fit]:
        return [fit for whose, fit in self.chooser.tried if whose == way]

    def _is_solver(self, way: WayIn, fit: Fit) -> bool:
        """The more of a call is our own guess, the better its answers must be to bear it out.

        A heuristic comes near a path's length too, and a parser may be one step of several.
        """
        if not fit.holds or (fit.flawless and (fit.use != "partial" or self._is_named(way))):
            return fit.holds
        if "size" in fit.candidate.options and not fit.is_beyond_luck:
            return False
        call = fit.candidate.call
        is_substituted = bool(call.steps) and call.arguments is not None
        is_pieced = is_substituted or any("it" in step.arguments for step in call.steps)
        if is_pieced and fit.grades["right"] <= self._dialect.luck - self._dialect.in_place:
            return False
        return self._dialect.in_place or self._is_named(way)

    def _is_named(self, way: WayIn) -> bool:
        """Whether its author or the user has said that it is a solver."""
        entry = way.entry
        is_topical = (
            entry
            and not is_helper(entry)
            and entry in likely_solvers(self._outline, self._dialect)[0]
        )
        return not entry or bool(self._spec.function) or is_search(entry.name) or bool(is_topical)

    def _slow_or_failing(self) -> list[Solver]:
        """One that needs longer than is usual for a probe, as a compiling one does; or one that is
        never right; or one that is never in time, whatever it is given."""
        ways = [way for way in self._failed if self._is_named(way)]
        for way in ways[:2]:
            if fit := self._patiently(way):
                return [Solver(way, fit, self._sender)]
        for way in ways:
            if fit := self._confirmer.failing(way, self._fits(way)):
                return [Solver(way, fit, self._sender)]
        for way in ways[:1]:
            fits = self._fits(way)
            slow = [it for it in fits if it.grades["slow"] and it.patient]
            if slow and all(it.grades.keys() <= {"slow", "crash"} for it in fits):
                return [Solver(way, slow[0], self._sender, confirmed=False)]
        return []

    def _patiently(self, way: WayIn) -> Fit | None:
        """If it ends under another form, with an answer that we cannot read, that is likelier its
        form; but a function that fills a grid ends at once for any wrong mark."""
        fits = self._fits(way)
        has_ended = any(
            it.grades["nothing"] + it.grades["foreign"] > 1 and not it.grades["slow"] for it in fits
        )
        if has_ended and not (self._dialect.in_place and way.entry):
            return None
        for hurried in [it for it in fits if it.grades["slow"] and not it.patient][:_PATIENT_TRIES]:
            fit = self._sender.attempt(hurried.candidate, patient=True)
            self.chooser.tried[self.chooser.tried.index((way, hurried))] = way, fit
            if self._is_solver(way, fit):
                return fit
            if fit.grades["slow"] and (
                fit.candidate.form != TEXT or way.entry is None or not fits[1:]
            ):
                break
        return None
