"""Which of a file's ways in are solvers by the probes' evidence, and which go untested."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from compare.harness.probe.calls import Candidate
from compare.harness.probe.candidates import Candidates, WayIn
from compare.harness.probe.choosing import Chooser
from compare.harness.probe.confirming import Confirmer
from compare.harness.probe.fitting import Fit
from compare.harness.probe.menus import Menus
from compare.harness.probe.naming import (
    borrowed,
    is_helper,
    is_of_a_window,
    is_search,
    likely_solvers,
    stands_alone,
)
from compare.harness.probe.outline import Definition, Outline, is_square
from compare.harness.probe.parameters import choices_of
from compare.harness.probe.sending import Sender
from compare.harness.specs import MAIN

_NAMES_TRIED = 2


@dataclass
class Solver:
    way: WayIn
    fit: Fit
    sender: Sender
    confirmed: bool = True
    calls: set[str] = field(default_factory=set)
    """The functions that it leads to."""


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
        self._outer, self._inner = likely_solvers(outline, self._dialect)
        self.candidates = Candidates(sender, outline, whole)
        self.chooser = Chooser(sender, self.candidates)
        self._confirmer = Confirmer(sender, outline, self.candidates)
        self._is_whole = whole
        self._solvers: list[Solver] = []
        self._failed: list[WayIn] = []

    def findings(self, known: frozenset[str] = frozenset()) -> Findings:
        """`known` are functions that are tested already, through another file."""
        name = self._spec.function
        if "call" in self._sender.setup.stated:
            self._try(self.candidates.stated())
        elif name == MAIN or "menu" in dict(self._spec.keywords):
            _ = self._try_main() or self._try_example()
        elif name:
            any(self._try_entry(entry) for entry in self._outline.named(name))
        else:
            self._try_all(known)
        self._look_again(known)
        defined = {it.short_name for it in self._outline.entries}
        for solver in self._solvers:
            solver.calls = self._outline.reach(solver.way.entry or self._main) & defined
        found = Findings(self._solvers, reached=self._reached())
        if not name:
            self._account(found)
        return found

    def _try_all(self, known: frozenset[str]) -> None:
        """A Python file is first a module. Any other that has a `main` is first a program."""
        is_python, path = self._source.is_python, self._spec.path
        if (
            not is_python
            and not self._try_main()
            and not known
            and not self._is_told_of_the_blank()
        ):
            self._try_example(must_be_flawless=True)
        for entry in self._outer:
            if self._is_due(entry, known):
                self._try_entry(entry)
        is_right = any(solver.fit.flawless for solver in self._solvers)
        if not (is_python and self._try_main()) and not is_right and not known:
            self._try_example()
        for entry in self._inner:
            if self._is_due(entry, known):
                self._try_helper(entry)
        if is_python and not (self._solvers or known or (path and path.is_dir())):
            for entry in borrowed(self._outline):
                self._try_entry(entry)

    def _is_told_of_the_blank(self) -> bool:
        """Then `main` may write out its row and column too, which no other example would fit."""
        names = (it.name.lower() for entry in self._outer for it in entry.parameters)
        return "{row}" in map(self._dialect.role, names)

    def _is_due(self, entry: Definition, known: frozenset[str]) -> bool:
        """Once there is a solver, only another algorithm is worth calling."""
        if entry.short_name in known | self._reached() and not self._is_namesake(entry):
            return False
        return stands_alone(entry) or not (self._solvers or known)

    def _is_namesake(self, entry: Definition) -> bool:
        """Two classes may each have a `solve` of their own."""
        others = [it.way.entry for it in self._solvers]
        return bool(others) and all(it and not self._outline.are_one(entry, it) for it in others)

    def _reached(self) -> set[str]:
        entries = (solver.way.entry or self._main for solver in self._solvers)
        return {name for it in entries for name in (it.short_name, *self._outline.reach(it))}

    @cached_property
    def _main(self) -> Definition:
        """A file is imported whole only after it has been tried as a program."""
        if self._source.is_python:
            uses = set() if self._is_whole else self._source.main_uses
        else:
            uses = {name for it in self._outline.named("main") for name in it.uses}
        return Definition(MAIN, "function", uses=frozenset(uses))

    def _try(self, way: WayIn) -> bool:
        fit = self.chooser.best(way)
        if not (fit and self._is_solver(way, fit)):
            fit = None if way.entry else self._confirmer.by_yes_and_no(self.chooser.fits(way))
        if fit:
            self._solvers.append(Solver(way, fit, self._sender))
        else:
            self._failed.append(way)
        return fit is not None

    def _try_each(self, ways: list[WayIn]) -> bool:
        """A program that takes neither of two algorithms by name is not being given a name."""
        taken = 0
        for at, way in enumerate(ways):
            if at == _NAMES_TRIED and not (taken or way.entry) and way.candidates[1:]:
                break
            taken += self._try(way)
        return taken > 0

    def _try_entry(self, entry: Definition) -> bool:
        keywords = dict(self._spec.keywords)
        choices = list(choices_of(entry, self._outline, self._source.all_text, keywords))
        of_entry, are_several = self.candidates.of_entry, len(choices) > 1
        ways = [of_entry(entry, words, typed if are_several else {}) for typed, words in choices]
        return self._try_each(ways)

    def _try_helper(self, entry: Definition) -> None:
        """A helper that works shows the form of what calls it, and never stands in for that."""
        reach = self._outline.reach
        callers = [it for it in self._failed if it.entry and entry.short_name in reach(it.entry)]
        if (is_helper(entry) and self._failed and not callers) or not self._try_entry(entry):
            return
        helper = self._solvers[-1].fit.candidate
        for way in callers:
            if fit := self._confirmer.failing(way, self.chooser.fits(way), [helper]):
                self._solvers[-1] = Solver(way, fit, self._sender)
                self._failed.remove(way)
                return
        if is_helper(entry) and callers:
            self._solvers.pop()

    def _try_main(self) -> bool:
        if not ((self._main.uses or self._source.path is None) and self._source.reads()):
            return False
        menus, wanted = Menus(self._sender, self.candidates), dict(self._spec.keywords).get("menu")
        others = list(self._failed)
        for ways in self._programs(menus):
            if self._try_each([it for it in ways if wanted in (None, it.choices.get("menu"))]):
                stuck = [it for it in self._failed if it in ways] + menus.dead_ends * (not wanted)
                self._failed = others + stuck
                return True
        self._failed = [it for it in self._failed if it.entry or not it.choices]
        return False

    def _programs(self, menus: Menus) -> Iterator[list[WayIn]]:
        yield menus.numbered()
        yield [way for way in [self.candidates.as_program()] if way.candidates]
        yield menus.by_name()

    def _try_example(self, must_be_flawless: bool = False) -> bool:
        """A function that fails may only lack what its own file does before calling it."""
        way = self.candidates.substituted()
        if not (way.candidates and self._main.uses) or len(self._solvers) > 1:
            return False
        fit = self.chooser.best(way)
        if not (self._solvers or must_be_flawless or (fit and fit.holds)):
            fit = next((it for it in self.chooser.patiently(way) if it.holds), None)
        if not (fit and self._is_solver(way, fit)) or (must_be_flawless and not fit.flawless):
            return False
        if not self._solvers or fit.score > self._solvers[0].fit.score:
            self._solvers = [Solver(way, fit, self._sender)]
        return True

    def _is_solver(self, way: WayIn, fit: Fit) -> bool:
        """The more of a call is our own guess, the better its answers must be to bear it out.

        A heuristic comes near a path's length too, and a parser may be one step of several.
        """
        if not fit.holds or (fit.flawless and fit.use != "partial"):
            return fit.holds
        if "size" in fit.candidate.options and not fit.is_beyond_luck:
            return False
        options = fit.candidate.options
        is_guessed = "/" in options.get("goal", "") and options != self._likeliest(way).options
        if is_guessed and fit.grades["right"] <= self._dialect.luck:
            return False  # It may be an example, a move or two from the true goal.
        call = fit.candidate.call
        made = {step.target for step in call.steps}
        is_substituted = bool(call.steps) and call.arguments is not None
        is_pieced = is_substituted or not made.isdisjoint(
            word for it in call.steps for word in it.arguments
        )
        if is_pieced and fit.grades["right"] + fit.grades["log"] <= self._dialect.luck:
            return False
        entry = way.entry
        is_named = not entry or self._spec.function or is_search(entry.name)
        return bool(self._dialect.in_place or is_named or (fit.flawless and entry in self._outer))

    def _likeliest(self, way: WayIn) -> Candidate:
        return next(self.candidates.in_each_variant(way))

    def _look_again(self, known: frozenset[str]) -> None:
        """For one that needs longer than is usual for a probe, as a compiling one does; one that
        is never right; or one that never answers, whatever it is given."""
        proven = [solver.fit.candidate for solver in self._solvers if solver.way.entry]
        for way in list(self._failed):
            is_plain = bool(self._spec.function) or not way.entry or self._is_a_search(way.entry)
            is_covered = way.entry and way.entry.short_name in self._reached() and not way.choices
            if is_plain and not is_covered and (way.entry or not (self._solvers or known)):
                patient = (it for it in self.chooser.patiently(way) if self._is_solver(way, it))
                fit = next(patient, None)
                if fit := fit or self._confirmer.failing(way, self.chooser.fits(way), proven):
                    self._solvers.append(Solver(way, fit, self._sender))
                    self._failed.remove(way)
        for way in self._failed[:1] if not (self._solvers or known) else ():
            fits = self.chooser.fits(way)
            stopped = [
                it for it in fits if it.grades["gave up"] or (it.grades["slow"] and it.patient)
            ]
            if stopped and all(it.grades.keys() <= {"slow", "crash", "gave up"} for it in fits):
                self._solvers.append(Solver(way, stopped[0], self._sender, confirmed=False))

    def _is_a_search(self, entry: Definition) -> bool:
        is_recursive = entry.short_name in self._outline.reach(entry)
        return stands_alone(entry) or (entry in self._outer and is_recursive and not self._solvers)

    def _account(self, found: Findings) -> None:
        for way in self._failed:
            is_chosen_here = way.choices and all(it.way.entry for it in self._solvers)
            if way.entry and way.entry.short_name in found.reached and not is_chosen_here:
                continue
            if self._looks_like_a_solver(way):
                found.untested[way.variant] = "no way of calling it gave an answer"
            elif way.entry is None or stands_alone(way.entry):
                found.left_out[way.variant] = "it gave no answer, and seems to take no instance"
        ways = [*self._failed, *(solver.way for solver in self._solvers)]
        if all(way.entry for way in ways) and self._calls_a_solver(self._main):
            found.left_out[MAIN] = "it is a demonstration, which takes no input"

    def _looks_like_a_solver(self, way: WayIn) -> bool:
        if way.title:
            return is_search(way.title)
        picked = (it for name in way.choices.values() for it in self._outline.named(name))
        if way.entry and any(map(stands_alone, picked)):
            return True
        if entry := way.entry:
            is_one_choice = way.choices and any(it.way.entry == entry for it in self._solvers)
            takes_it = entry.parameters or entry.kind == "method" or way.candidates
            is_a_button = is_of_a_window(entry) and self._calls_a_solver(entry)
            return stands_alone(entry) and bool(takes_it) and not (is_one_choice or is_a_button)
        examples = (it for it in self._outline.examples if it.value and is_square(it.value))
        has_its_own = any(self._dialect.role(it.name.lower()) != "{goal}" for it in examples)
        has_its_own |= not {"shuffle", "choice", "sample"}.isdisjoint(
            self._outline.reach(self._main)
        )
        return self._calls_a_solver(self._main) and self._source.reads("stdin") and not has_its_own

    def _calls_a_solver(self, entry: Definition) -> bool:
        called = self._outline.reach(entry)
        return any(it.way.entry and it.way.entry.short_name in called for it in self._solvers)
