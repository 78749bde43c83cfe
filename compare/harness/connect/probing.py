"""Which of a file's functions, or the file as a program, are solvers by the probes' evidence."""

from dataclasses import replace

from compare.harness.connect.calls import parse
from compare.harness.connect.candidates import Candidates, Group
from compare.harness.connect.choosing import Chooser, Solver
from compare.harness.connect.fitting import Fit
from compare.harness.connect.naming import is_helper, is_search, stands_alone
from compare.harness.connect.ordering import form_of
from compare.harness.connect.outline import Entry, Outline
from compare.harness.connect.trying import Trier
from compare.harness.results.connection import Connection
from puzzles.customs import TEXT

_PATIENT_TRIES = 4
_LONG_WAITS = 2
_WORDY = 20
"""Lower-case letters beside an answer."""


class Prober:
    def __init__(self, trier: Trier, outline: Outline, base: Connection) -> None:
        self._source = trier.source
        self._spec = trier.source.spec
        self._customs = trier.setup.customs
        self._outline = outline
        self._groups = Candidates(trier.source, outline, trier.setup).groups()
        self.chooser = Chooser(trier, base)
        self._tried = self.chooser.tried

    def solvers(self, programs: bool = True) -> list[Solver]:
        """Those that give answers, right or wrong."""
        found: list[Solver] = []
        for group in (it for it in self._groups if it.entry or programs):
            if group.entry is None and found:
                found = self._or_program(found, group)
            elif group.entry is None or self._is_worth_trying(group.entry, found):
                fit = self.chooser.best(group)
                if fit and self._is_solver(group.entry, fit):
                    doubt = self._doubt(group.entry) if group.entry else None
                    connection = replace(fit.connection, doubt=doubt)
                    found.append((group.entry, replace(fit, connection=connection)))
        return found

    def slow_solver(self) -> list[Solver]:
        """One that needs longer than is usual even for a probe, as a compiling one does."""
        waits = 0
        for entry, fit in map(self.chooser.again, self._slow()[:_PATIENT_TRIES]):
            if self._is_solver(entry, fit):
                return [(entry, fit)]
            waits += bool(fit.grades["slow"] or fit.grades["foreign"])
            if waits == _LONG_WAITS or (waits and form_of(fit.connection) == TEXT):
                break
        return []

    def failing_solver(self) -> list[Solver]:
        """One that is never right, but has plainly been called as it expects."""
        for entry, fit in (it for it in self._tried if self._is_named(it[0])):
            others = [other for whose, other in self._tried if whose == entry]
            if self._answers_amiss(fit) or self._always_denies(fit, others):
                return [(entry, fit)]
        return []

    @property
    def too_slow(self) -> Connection | None:
        """The likeliest connection under which it was given its full time, and ran out of it."""
        slow = (self._tried[at][1] for at in self._slow())
        return next((fit.connection for fit in slow if fit.patient), None)

    def _slow(self) -> list[int]:
        """The tries that ran out of time. If the solver ends under another form, with an answer
        that we cannot read, that is likelier its form; but a function that fills a grid ends at
        once for any wrong mark, finding nothing to fill."""
        unread = (it for it in self._tried if it[1].grades["nothing"] + it[1].grades["foreign"] > 1)
        ended = {entry for entry, fit in unread if not fit.grades["slow"]}
        ended = ended & {None} if self._customs.in_place else ended
        tries = enumerate(self._tried)
        return [at for at, (entry, fit) in tries if fit.grades["slow"] and entry not in ended]

    def _is_named(self, entry: Entry | None) -> bool:
        """Whether its author or the user has said that it is a solver."""
        return not entry or bool(self._spec.function) or is_search(entry.name)

    def _is_solver(self, entry: Entry | None, fit: Fit) -> bool:
        """The more of a call is our own guess, the better its answers must be to bear it out.

        A heuristic comes near a path's length too, and a parser may be one step of several.
        """
        if not fit.holds or fit.flawless:
            return fit.holds
        if "size" in fit.connection.options and not fit.is_beyond_luck:
            return False
        call = parse(fit.connection.call)
        is_substituted = bool(call.steps) and call.arguments is not None
        is_pieced = is_substituted or any("it" in step.arguments for step in call.steps)
        if is_pieced and fit.grades["right"] <= self._customs.luck:
            return False
        return self._customs.in_place or self._is_named(entry)

    def _is_worth_trying(self, entry: Entry, found: list[Solver]) -> bool:
        """A second solver is no part or wrapper of the first. A helper never stands in for what
        calls it, which would then be cleared by failing."""
        if self._spec.function:
            return not found
        if found:
            is_apart = all(it and not self._outline.are_one(entry, it) for it, _ in found)
            return is_apart and stands_alone(entry)
        is_called = any(
            self._outline.are_one(entry, other) if other else self._source.is_program
            for other, _ in self._tried
        )
        return not (is_helper(entry) and is_called)

    def _doubt(self, entry: Entry) -> str | None:
        """Whether a caller that fails is broken, or only takes an odd form, probes cannot tell."""
        for caller, fit in self._tried:
            if caller is None and fit.is_astray:
                return f"as a program it gives wrong answers; to test {entry.name} alone, name it"
            if caller and caller != entry and stands_alone(caller):
                is_alike = 0 < len(caller.parameters) == len(entry.parameters)
                calls_it = entry.short_name in self._outline.reach(caller)
                if calls_it and (is_alike or not is_search(entry.name)):
                    return f"{caller.name} fails where {entry.name} answers; name the one to test"
        return None

    def _or_program(self, found: list[Solver], program: Group) -> list[Solver]:
        """A function that fails may only lack what its own file does before calling it."""
        if len(found) > 1 or found[0][1].flawless:
            return found
        fit = self.chooser.best(program)
        if fit and self._is_solver(None, fit) and fit.score > found[0][1].score:
            return [(None, fit)]
        return found

    def _answers_amiss(self, fit: Fit) -> bool:
        """In our text form any answer counts, unless it is a demonstration's, amid its prose."""
        if not self._spec.is_plain or not _is_ours(fit):
            return False
        is_wordy = any(sum(map(str.islower, text)) > _WORDY for _, text in fit.outputs())
        return bool(fit.evidence or (fit.grades["foreign"] and not is_wordy))

    def _always_denies(self, fit: Fit, others: list[Fit]) -> bool:
        """A solver that is given a form that it does not know may say "no" to everything too."""
        if not fit.grades.keys() <= {"no", "gave up"} or fit.connection.options:
            return False
        arguments = parse(fit.connection.call).arguments
        if arguments is None and fit.finished == "right":
            return True
        if any(f"{{{name}}}" in (arguments or ()) for name in self._customs.files):
            return True
        in_words = all(text for _, text in fit.outputs())
        is_quiet = not any(it.reply and it.reply.printed for it in fit.replies.values())
        is_alone = not any(other.grades["nothing"] or other.has_shape for other in others)
        return _is_ours(fit) and (in_words or (is_quiet and is_alone))


def _is_ours(fit: Fit) -> bool:
    """Whether it was given our text form, and nothing that we guessed at."""
    is_bare = all(len(step.arguments) < 2 for step in parse(fit.connection.call).steps)
    return is_bare and form_of(fit.connection) == TEXT and not fit.connection.options
