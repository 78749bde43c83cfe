"""From an outside solver's reply to its claim, strictly as its adapter says."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from compare.harness.adapters.adapter import Adapter, Constants, is_changed
from compare.harness.adapters.signs import SAYS, SILENT, UNFINISHED, Signs
from compare.harness.adapters.work import note_work
from compare.harness.results.attempt import Attempt, Reply
from compare.harness.specs import CannotStart
from puzzles.captions import denies, gives_up
from puzzles.dialect import Found, Reading
from puzzles.layouts import as_text
from puzzles.record import Options, Puzzle
from puzzles.wording import plural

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

    def interpret(self, instance: object, attempt: Attempt, adapter: Adapter) -> None:
        run, reply = attempt.run, attempt.reply
        if reply is None or run.status in ("memory", "timeout"):
            return
        if (line := reply.values.get("adapter_line")) and is_changed(adapter.text):
            raise CannotStart(reply.values["error"], f"{adapter.name}:{line}")
        is_printed = adapter.reads_prints and "returned" not in reply.values
        signs = self.signs(instance, reply, adapter.constants, is_printed, adapter.takes_text)
        claim = self.claim(instance, signs)
        if reply.values.get("cut") and claim.kind != "answer":
            run.status, run.message = "timeout", "it was stopped before its first answer"
            return
        if not adapter.confirmed and not self._stands_unprobed(instance, claim, signs):
            claim = Claim("gave up", remark="no probe showed how to call and read it")
        if claim.kind == "crash":
            run.status, run.message = "error", run.message or "it ended without returning"
            return
        run.message = None if reply.code else run.message
        note_work(run, reply)
        run.status = "unsolvable" if claim.kind == "no" else "gave-up"
        if self._puzzle.has_values and reply.values.get("yields"):
            attempt.solutions = list(claim.found.answers)
        if claim.kind == "answer":
            self._record(instance, attempt, claim.found)
            run.optimal = self._puzzle.question == "cheapest" or (
                self._puzzle.question == "shortest" and adapter.shortest
            )
        elif claim.kind == "no" and not (signs.denies or signs.solved is False):
            run.answer = claim.found.unfinished
        elif claim.kind == "unread":
            run.unread = (reply.errors if reply.code else signs.text or reply.printed).strip()
            run.unread = run.unread[-_SHOWN:]
            emptiness = "its output is empty" if signs.is_printed else f"it returns {signs.value!r}"
            run.message = f"its output is {run.unread!r}" if run.unread else emptiness
        run.message = claim.remark or run.message

    def signs(
        self, instance: object, reply: Reply, constants: Constants, printed: bool, is_text: bool
    ) -> Signs:
        """With `printed`, the answer is among the prints, and not in what came back."""
        value, dialect = reply.values.get("returned"), self._puzzle.dialect
        if printed or value is None or isinstance(value, bool):
            text = reply.printed if printed else ""
        else:
            text = dialect.as_text(instance, value) if dialect else as_text(value)
        text = text.encode(errors="replace").decode()
        return Signs(reply, constants, text, printed or "is_output" in reply.values, is_text)

    def claim(self, instance: object, signs: Signs) -> Claim:
        if signs.crashed:
            return _of_crash(signs)
        if self._puzzle.dialect is None:
            return self._as_the_puzzle_reads(instance, signs)
        found = self.find(instance, signs)
        if _is_another_code(signs):
            return Claim("gave up", remark=f'it returns {signs.value}, which is not its "no"')
        if _returns_no(signs):
            return _gave_up(signs) or Claim("no", replace(found, unfinished=None))
        if found.claims and not self._is_unchanged(instance, found, signs):
            return self._of_answer(instance, found, signs)
        if surrender := _gave_up(signs):
            return surrender
        if found.unfinished and signs.says_solved and not signs.denies:
            return Claim("answer", replace(found, answers=[found.unfinished]))
        if found.claims or _says_no(signs, found):
            return Claim("no", replace(found, answers=()))
        if found.doubt:
            return Claim("gave up", found, found.doubt)
        if found.unfinished and (signs.is_text_form or not signs.is_printed):
            return Claim("answer", replace(found, answers=[found.unfinished]))
        return Claim("unread", found)

    def find(self, instance: object, signs: Signs, text: str | None = None) -> Found:
        dialect, constants, values = self._puzzle.dialect, signs.constants, signs.reply.values
        assert dialect
        if signs.value is None or isinstance(signs.value, bool):
            return Found()
        text = (signs.text if text is None else text).split("\n", constants.skip_lines)[-1]
        usual = [sign.removeprefix(SAYS) for sign in constants.usual]
        name = constants.reading
        reading = Reading(name, constants.marks, signs.is_text_form, signs.is_printed, usual)
        found = dialect.search(instance, text, reading, self._options)
        if values.get("cut"):  # The last thing that it printed may be half of something.
            return Found(found.answers[:-1] or found.answers)
        if "length" in values and found.answers and not found.fault:
            made = self._puzzle.check(instance, found.answers[0]).cost
            if made not in (None, values["length"]):
                fault = f"it says {plural(values['length'], 'move')}, but its path has {made}"
                return replace(found, fault=fault)
        return found

    def _stands_unprobed(self, instance: object, claim: Claim, signs: Signs) -> bool:
        """A wrong answer may be our own misreading, unless the output is nothing else."""
        answers = claim.found.answers
        if claim.kind != "answer" or claim.found.fault or not answers:
            return False
        is_bare = "".join(signs.text.split()) == "".join(answers[0].split())
        return is_bare or not any(self._puzzle.check(instance, it).fault for it in answers)

    def _of_answer(self, instance: object, found: Found, signs: Signs) -> Claim:
        """The last word counts: a "no" ahead of the answer is a remark on the way to it."""
        is_one_word = len(signs.lines) == 1 and signs.denies  # as NONE, which fits a grid too
        if not (signs.denials or found.doubt or is_one_word):
            return Claim("answer", found)
        faults = [self._puzzle.check(instance, answer).fault for answer in found.answers]
        if (signs.denials or is_one_word) and all(faults):
            return _gave_up(signs) or Claim("no")
        for denial in signs.denials[-1:]:
            _, is_there, after = signs.text.rpartition(denial)
            if not (is_there and after.strip() and self.find(instance, signs, after).answers):
                fault = "it also says that there is no solution"
                return Claim("answer", replace(found, fault=fault))
        if found.doubt and not any(faults):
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
        puzzle, value = self._puzzle, signs.value
        is_value = puzzle.has_values and not signs.is_printed
        is_answer = is_value and value is False and not puzzle.check(instance, "false").fault
        if value is None or (value is False and not is_answer) or signs.solved is False:
            return _gave_up(signs) or Claim("no")
        if is_value and signs.reply.values.get("yields"):
            return Claim("answer" if value else "no", Found([*map(puzzle.from_value, value)]))
        answer = puzzle.from_value(value) if is_value else puzzle.answer_in(instance, signs.text)
        if any(map(gives_up, signs.lines)):
            lines = (answer or "").splitlines() if puzzle.question == "all" else [answer or ""]
            if all(puzzle.check(instance, line).fault for line in lines):
                return Claim("gave up")
        return Claim("no") if answer is None else Claim("answer", Found([answer]))

    def _record(self, instance: object, attempt: Attempt, found: Found) -> None:
        """Of several answers, the worst is its claim."""
        run, values = attempt.run, attempt.reply.values if attempt.reply else {}
        run.status, attempt.fault = "solved", found.fault
        run.count = values.get("count")
        if not found.answers:
            run.cost = found.length
            return
        run.answer = found.answers[0]
        if len(found.answers) > 1 and attempt.solutions is None:
            checked = {answer: self._puzzle.check(instance, answer) for answer in found.answers}
            run.answer = max(
                checked, key=lambda it: (bool(checked[it].fault), checked[it].cost or 0)
            )
            if checked[run.answer].fault:
                run.message = f"its output holds {len(checked)} answers, which differ"


def _of_crash(signs: Signs) -> Claim:
    """Like grep, some programs say "no" and exit with 1. Any other way has to be learnt."""
    reply, no = signs.reply, signs.constants.no
    if (signs.ending or "gave_up" in reply.values) and (surrender := _gave_up(signs)):
        return surrender
    complaint = "".join(line for line in reply.errors.splitlines() if "work" not in line).strip()
    if signs.ending in no or (reply.code == 1 and not complaint and any(map(denies, signs.lines))):
        return Claim("no")
    # Where no probe has shown its way to say "no", an exception of its own may be that.
    is_open = not no and not signs.is_text_form and signs.constants.reading
    return Claim("unread" if is_open and reply.values.get("raised") else "crash")


def _gave_up(signs: Signs) -> Claim | None:
    line = signs.surrender
    return None if line is None else Claim("gave up", remark=f"it says {line[:_SHOWN]!r}")


def _returns_no(signs: Signs) -> bool:
    if signs.solved is False:
        return True
    is_none = signs.value is None or signs.value is False or signs.value == -1
    return not signs.is_printed and is_none


def _is_another_code(signs: Signs) -> bool:
    """One negative number is its "no", so another must mean something else."""
    codes = [it for it in signs.constants.no if it.startswith("returns -")]
    is_code = type(signs.value) is int and signs.value < 0
    return is_code and bool(codes) and f"returns {signs.value}" not in codes


def _says_no(signs: Signs, found: Found) -> bool:
    no = signs.constants.no
    news = set(signs.all) - set(signs.constants.usual)
    if signs.denies or news & {*no, "returns []"}:
        return True
    if found.unfinished and signs.ends_in_denial:
        return True
    if found.unfinished:
        return UNFINISHED in no and not signs.solved and not (news and signs.is_printed)
    return SILENT in no and not news and not found.doubt
