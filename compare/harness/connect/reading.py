"""From an outside solver's reply to its claim, strictly as its connection says."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from compare.harness.connect.ordering import form_of
from compare.harness.connect.places import MISSING
from compare.harness.connect.signs import SAYS, SILENT, UNFINISHED, Signs
from compare.harness.connect.work import note_work
from compare.harness.results.attempt import Attempt, Reply
from compare.harness.results.connection import Connection
from puzzles.captions import denies, gives_up
from puzzles.customs import TEXT, Found, Reading
from puzzles.record import Options, Puzzle

_SHOWN = 300


@dataclass(frozen=True)
class Claim:
    kind: Literal["answer", "no", "gave up", "unread", "crash"]
    found: Found = field(default_factory=Found)
    remark: str | None = None


class Reader:
    def __init__(self, puzzle: Puzzle[Any], options: Options) -> None:
        self._puzzle = puzzle
        self._options = options

    def interpret(self, instance: object, attempt: Attempt, connection: Connection) -> None:
        run, reply = attempt.run, attempt.reply
        if reply is None or run.status == "memory":
            return
        signs = Signs(reply, connection)
        claim = self.claim(instance, signs)
        if connection.guessed and not self._stands_unprobed(instance, claim, signs):
            claim = Claim("gave up", remark="no probe showed how to read it")
        if claim.kind == "crash":
            run.status, run.message = "error", run.message or "it ended without returning"
            return
        run.message = None if reply.code else run.message
        note_work(run, reply.errors)
        if form_of(connection) == TEXT:
            attempt.output = "unsolvable" if claim.kind == "no" else signs.text
        run.status = "unsolvable" if claim.kind == "no" else "gave-up"
        if claim.kind == "answer":
            self._record(instance, attempt, claim.found)
        elif claim.kind == "unread":
            run.unread = (reply.errors if reply.code else signs.text or reply.printed).strip()[
                -_SHOWN:
            ]
            run.message = f"its output is {run.unread!r}" if run.unread else _emptiness(signs)
        elif claim.remark:
            run.message = claim.remark

    def conventions(self, instance: object, attempt: Attempt) -> set[str]:
        """Each other convention under which the output is right."""
        if attempt.output is None:
            return set()
        return self._puzzle.other_conventions(instance, attempt.output, self._options)

    def claim(self, instance: object, signs: Signs) -> Claim:
        if signs.crashed:
            return _of_crash(signs)
        if self._puzzle.customs is None:
            return self._as_the_puzzle_reads(instance, signs)
        found = self.find(instance, signs)
        if _returns_no(signs):
            return _gave_up(signs) or Claim("no", found)
        if found.claims and not self._is_unchanged(instance, found, signs):
            return self._of_answer(instance, found, signs)
        if surrender := _gave_up(signs):
            return surrender
        if found.claims or _says_no(signs, found):
            return Claim("no", replace(found, answers=()))
        if found.doubt:
            return Claim("gave up", found, found.doubt)
        if found.unfinished and (form_of(signs.connection) == TEXT or signs.flag is True):
            return Claim("answer", replace(found, answers=[found.unfinished]))
        return Claim("unread", found)

    def find(self, instance: object, signs: Signs) -> Found:
        customs, connection = self._puzzle.customs, signs.connection
        assert customs
        is_printed = connection.answer == "printed"
        if signs.value is MISSING or signs.value is None or isinstance(signs.value, bool):
            return Found()
        text = signs.text.split("\n", connection.preamble)[-1] if is_printed else signs.text
        usual = [sign.removeprefix(SAYS) for sign in connection.usual]
        reading = Reading(connection.reading, form_of(connection), is_printed, usual)
        found = customs.search(instance, text, reading, self._options)
        # The last thing that it printed before it was stopped may be half of something.
        return Found(found.answers[:-1] or found.answers) if signs.reply.cut else found

    def _stands_unprobed(self, instance: object, claim: Claim, signs: Signs) -> bool:
        """A wrong answer may be our own misreading, unless the output is nothing else."""
        answers = claim.found.answers
        if claim.kind != "answer" or claim.found.fault or not answers:
            return False
        is_bare = "".join(signs.text.split()) == "".join(answers[0].split())
        return is_bare or not any(self._puzzle.check(instance, it).fault for it in answers)

    def _of_answer(self, instance: object, found: Found, signs: Signs) -> Claim:
        if signs.contradictions:
            if all(self._puzzle.check(instance, answer).fault for answer in found.answers):
                return _gave_up(signs) or Claim("no")
            return Claim("answer", replace(found, fault="it also says that there is no solution"))
        if found.doubt and not any(self._puzzle.check(instance, it).fault for it in found.answers):
            return Claim("gave up", found, found.doubt)
        return Claim("answer", found)

    def _is_unchanged(self, instance: object, found: Found, signs: Signs) -> bool:
        """An instance with nothing left to fill in looks like an answer, even if it means "no"."""
        if list(found.answers) != [self._puzzle.text(instance)]:
            return False
        says_no = _says_no(signs, Found(unfinished=found.answers[0]))
        return says_no and self._puzzle.check(instance, found.answers[0]).fault is not None

    def _as_the_puzzle_reads(self, instance: object, signs: Signs) -> Claim:
        """With no probes there is nothing learnt, and whatever it gives goes to the checker."""
        is_value = "**" in signs.connection.call
        if signs.value is None or (signs.value is False and self._is_no_answer(instance, is_value)):
            return _gave_up(signs) or Claim("no")
        if is_value:
            answer: str | None = self._puzzle.from_value(signs.value)
        else:
            answer = self._puzzle.read_answer(instance, signs.text, self._options)
        if any(map(gives_up, signs.lines)):
            lines = (
                (answer or "").splitlines() if self._puzzle.question == "all" else [answer or ""]
            )
            if all(self._puzzle.check(instance, line).fault for line in lines):
                return Claim("gave up")
        return Claim("no") if answer is None else Claim("answer", Found([answer]))

    def _is_no_answer(self, instance: object, is_value: bool) -> bool:
        """False means "no", unless this puzzle's answers are true or false."""
        return not is_value or self._puzzle.check(instance, "false").fault is not None

    def _record(self, instance: object, attempt: Attempt, found: Found) -> None:
        """Of several answers, the worst is its claim."""
        run = attempt.run
        run.status, attempt.fault = "solved", found.fault
        run.optimal = self._puzzle.question in ("shortest", "cheapest")
        if not found.answers:
            run.cost = found.length
            return
        run.answer = found.answers[0]
        if len(found.answers) > 1:
            checked = {answer: self._puzzle.check(instance, answer) for answer in found.answers}
            run.answer = max(
                checked, key=lambda it: (bool(checked[it].fault), checked[it].cost or 0)
            )
            if checked[run.answer].fault:
                run.message = f"its output holds {len(checked)} answers, which differ"


def _emptiness(signs: Signs) -> str:
    return "its output is empty" if signs.flag is MISSING else f"it returns {signs.flag!r}"


def _of_crash(signs: Signs) -> Claim:
    """Like grep, some programs say "no" and exit with 1. Any other way has to be learnt."""
    reply = signs.reply
    if signs.ending and (surrender := _gave_up(signs)):
        return surrender
    is_quiet = reply.code == 1 and not _without_work(reply)
    if signs.ending in signs.connection.no or (is_quiet and any(map(denies, signs.lines))):
        return Claim("no")
    # Where no probe has shown its way to say "no", an exception of its own may be that.
    is_open = not signs.connection.no and form_of(signs.connection) != TEXT
    return Claim("unread" if is_open and "raised" in reply.values else "crash")


def _without_work(reply: Reply) -> str:
    return "".join(line for line in reply.errors.splitlines() if "work" not in line).strip()


def _gave_up(signs: Signs) -> Claim | None:
    line = signs.surrender
    return None if line is None else Claim("gave up", remark=f"it says {line[:_SHOWN]!r}")


def _returns_no(signs: Signs) -> bool:
    """What a function returns outweighs whatever it has left elsewhere, but not what it prints."""
    connection = signs.connection
    if connection.answer == "printed":
        return False
    if signs.flag is False or f"returns {signs.flag!r}" in connection.no:
        return True
    is_none = signs.value is None or signs.value is False or signs.value == -1 or signs.flag is None
    return connection.answer.startswith("returned") and is_none


def _says_no(signs: Signs, found: Found) -> bool:
    connection = signs.connection
    news = set(signs.all) - set(connection.usual)
    if signs.denies or news & {*connection.no, "returns False"}:
        return True
    if "returns []" in news and connection.answer.startswith("returned"):
        return True
    if found.unfinished:
        # A function that returns nothing has no other way to say it.
        is_void = signs.flag is None and connection.answer != "printed"
        if is_void or (UNFINISHED in connection.no and not news):
            return True
    return SILENT in connection.no and not news and not found.unfinished and not found.doubt
