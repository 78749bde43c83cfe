"""From a fit to what its adapter returns and states: its "no", its figures, its goals and sizes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from compare.harness.adapters.adapt import flag
from compare.harness.adapters.adapter import promises_shortest
from compare.harness.adapters.signs import SAYS, SILENT, UNFINISHED, Signs
from compare.harness.probe import places
from compare.harness.probe.candidates import WayIn
from compare.harness.probe.fitting import Fit
from compare.harness.probe.naming import is_search, words_of
from compare.harness.probe.sending import UNHURRIED, Sender
from compare.harness.probe.writing import Returning
from compare.harness.results.attempt import Reply
from puzzles.captions import denies, gives_up, wording
from puzzles.dialect import TEXT, Found, Probe

_MOST_USUAL = 60
_MOST_WORDS = 8
_CRASH = re.compile("exception|traceback|fault")
_SUCCESS = re.compile(r"\b(?:solved|success)", re.IGNORECASE)
_LENGTH = re.compile(r"moves|length|cost|depth|dist|^g$|^len\b")
_EFFORT = re.compile(r"node|expan|explor|visit|gener|max|iter|state|call|tried|front|count$")
_PLACES = {
    "returned": "what it returns",
    "either": "what it returns, or its argument",
    "argument": "its argument",
    "object": "its object",
    "global": "a global",
    "printed": "what it prints",
}


class Learner:
    def __init__(self, sender: Sender, way: WayIn, fit: Fit) -> None:
        self._sender, self._way, self._fit, self._candidate = sender, way, fit, fit.candidate
        self._setup, self._fitter, self._dialect = sender.setup, sender.fitter, sender.setup.dialect
        self._answered = list(self._answers())
        self._doubts: list[str] = []
        self._hands_back = False

    def returning(self) -> Returning:
        fit, candidate, dialect = self._fit, self._candidate, self._dialect
        usual = self._usual()
        refusals = list(self._refusals(replace(fit, constants=replace(fit.constants, usual=usual))))
        learnt = [*map(self._way_of_saying_no, refusals), self._setup.stated.get("no")]
        no = list(dict.fromkeys(filter(None, learnt)))
        is_read_by_news = SILENT in no or UNFINISHED in no
        ways = dialect.ways(self._setup.settings.options)
        way = ways.get(fit.constants.reading or "")
        self._doubt_reading()
        constants = {
            **self._goal_and_size(),
            "other_sizes": list(self._other_sizes()),
            "cannot_take": dialect.limits(candidate.form, candidate.call.parts, candidate.options),
            "once": any(not step.function for step in candidate.call.steps)
            and not candidate.is_program,
            "reading": fit.constants.reading if len(ways) > 1 else None,
            "marks": candidate.form.marks if dialect.files else "",
            "no": [it for it in no if it != "returns None"],
            "usual": [it for it in usual if is_read_by_news or self._misleads(it)],
            "skip_lines": fit.constants.skip_lines,
            "lists_all": self._lists_all(),
            "doubt": "; ".join(self._doubts),
        }
        constants = {key: value for key, value in constants.items() if value}
        if not dialect.in_place and not promises_shortest(self._title()):
            constants["shortest"] = False
        found = self._places()
        solved = self._solved([signs.reply for signs, _ in refusals], found[0])
        root, _, path = found[0].partition(".")
        place = (
            f"the file {found[0][5:]}"
            if root.startswith("file:")
            else _PLACES[root] + (f" ({path})" if path else "")
        )
        clauses = [
            self._sender.writer(candidate).sending(),
            f"reads {way.words if way else 'the answer'} from {place}",
        ]
        said = (
            no
            or [
                f"returns {it!r}" for it in self._returned_for_no if not isinstance(it, list | dict)
            ][:1]
        )
        clauses += [f'for "no" it {" or ".join(map(_quoted, said))}'] if said else []
        clauses += ["it lists every solution"] if constants.get("lists_all") else []
        own = {key: constants.get(key, candidate.options[key]) for key in candidate.options}
        clauses += [
            dialect.assumptions[key].format(it)
            for key, it in own.items()
            if it not in ("any", "last")
        ]
        clauses += [f"its menu calls it {self._way.title}"] if self._way.title else []
        return Returning(found, solved, self._numbers(), constants, "; ".join(clauses))

    def _answers(self) -> Iterator[tuple[Probe[Any], Reply, Signs, Found]]:
        for probe, attempt in self._fit.replies.items():
            if attempt.reply in self._fit.heard and attempt.reply:
                signs = self._fitter.signs(self._fit, probe, attempt.reply)
                if (found := self._fitter.reader.find(probe.instance, signs)).claims:
                    yield probe, attempt.reply, signs, found

    def _places(self) -> list[str]:
        """A right path in one part of what it returns must not hide a wrong one in another."""
        fit = self._fit
        if not self._answered and fit.place == "returned" and self._dialect.in_place:
            return ["returned" if fit.candidate.form == TEXT else "either"]
        if self._dialect.in_place or "." not in fit.place or "answer" in self._setup.stated:
            return [fit.place]
        parent = fit.place.rpartition(".")[0]
        others = {
            it
            for reply in fit.heard
            for it in places.returned_places(reply)
            if it.rpartition(".")[0] == parent
        }
        fits = (self._fitter.read(replace(fit, place=it)) for it in sorted(others - {fit.place}))
        return [
            fit.place,
            *(
                it.place
                for it in fits
                if it.is_beyond_luck
                and not it.flawless
                and fit.use == "plain"
                and self._is_a_path(it)
            ),
        ]

    def _is_a_path(self, fit: Fit) -> bool:
        graded = (self._fitter.grade(fit, *pair)[1] for pair in fit.replies.items())
        return not any(found.fault for found in graded)

    def _usual(self) -> tuple[str, ...]:
        """A plain denial is never usual, or a solver could answer and deny at once."""
        every = [signs for _, _, signs, _ in self._answered]
        shown = Counter(
            sign
            for it in every
            for sign in {*it.all, *(SAYS + wording(line) for line in it.spoken if gives_up(line))}
        )
        denials = {SAYS + wording(line) for signs in every for line in signs.denials}
        usual = [sign for sign in shown.keys() - denials if shown[sign] > 1 and SAYS in sign]
        return tuple(sorted(sorted(usual, key=lambda sign: (-shown[sign], sign))[:_MOST_USUAL]))

    def _misleads(self, sign: str) -> bool:
        """Whether a usual line would pass for a "no", for giving up, or for a crossword's row."""
        lines = (line for _, _, signs, _ in self._answered for line in signs.spoken)
        is_alarming = any(denies(it) or gives_up(it) for it in lines if SAYS + wording(it) == sign)
        is_printed = self._fit.place == "printed"
        return is_alarming or bool(self._dialect.files and is_printed and len(sign.split()) == 2)

    def _refusals(self, fit: Fit) -> Iterator[tuple[Signs, Found]]:
        """What it does on the unsolvable probes. Some take for ever over that, and we must not."""
        sender, self._returned_for_no = self._sender, []
        is_plain = fit.place.startswith("returned") and not re.search(
            r"\braise\b|\bthrow\b|exit", sender.source.all_text
        )
        seconds = (2 if is_plain else UNHURRIED + 2) * sender.source.patience
        for probe in self._setup.probes(fit.candidate.options) if fit.grades["right"] else ():
            if probe.role == "unsolvable":
                sent = sender.send(fit.candidate, probe, seconds)
                if sent.reply and sent.run.status != "timeout":
                    signs = self._fitter.signs(fit, probe, sent.reply)
                    found = (
                        Found()
                        if signs.crashed
                        else self._fitter.reader.find(probe.instance, signs)
                    )
                    if not (signs.surrender or found.claims):
                        if "returned" in sent.reply.values and not signs.is_printed:
                            self._returned_for_no.append(sent.reply.values["returned"])
                        yield signs, found

    def _way_of_saying_no(self, refusal: tuple[Signs, Found]) -> str | None:
        """Giving up, crashing and answering are never learnt. Its last word is the one."""
        signs, found = refusal
        if signs.crashed:
            return signs.ending
        if said := [line for line in signs.news if wording(line)]:
            line = next(filter(denies, reversed(said)), said[-1])
            return (
                None if _CRASH.search(wording(line)) and not denies(line) else SAYS + wording(line)
            )
        if found.unfinished and not signs.is_printed:
            # A grid that it hands back is its answer: its caller cannot tell it from one.
            self._hands_back |= self._fit.place == "returned" and "no" not in self._setup.stated
            return None
        if found.unfinished:
            return None if any(map(_SUCCESS.search, signs.lines)) else UNFINISHED
        if signs.is_printed:
            return None if found.doubt else SILENT
        usual = {sign for _, _, it, _ in self._answered for sign in it.all}
        return next(
            (it for it in signs.all if it not in (*usual, "returns True", "returns False")), None
        )

    def _solved(self, refusals: list[Reply], place: str) -> str:
        """What a function returns outweighs whatever it has left elsewhere."""
        yes = [reply.values.get("returned") for _, reply, _, _ in self._answered]
        no = [it for it in self._returned_for_no if it not in yes]
        if place in ("printed", "returned") or self._candidate.is_program:
            return "result is not None" if self._hands_back else ""
        if yes and all(isinstance(it, list | dict) for it in yes):
            return "flag(result)" if all(map(flag, yes)) else ""
        if yes and all(yes) and not any(no):
            return "bool(result)"
        return (
            f"result != {no[0]!r}"
            if no and isinstance(no[0], int | str)
            else "flag(result)" * (not yes or any(it is not None for it in yes + no))
        )

    def _numbers(self) -> dict[str, str]:
        """A number that keeps in step with the path is its stated length. Others count effort."""
        answered = [it for it in self._answered if it[0].role != "finished"]
        entry = self._way.entry
        numbers: dict[str, str] = {}
        if not answered or self._candidate.is_program:
            return {}
        names = dict(
            enumerate(answered[0][1].values.get("fields") or (entry.returned if entry else ()))
        )
        for place in places.numbers_in([reply for _, reply, _, _ in answered]):
            last = place.rpartition(".")[2]
            name = (
                names.get(int(last), "")
                if last.isdecimal()
                else ""
                if place == "returned"
                else last
            )
            name = re.sub(r"\W+", "_", words_of(name), flags=re.ASCII).strip("_")
            gaps = {
                places.value_at(reply, place) - self._cost(probe, found)
                for probe, reply, _, found in answered
            }
            is_in_step = len(gaps) == 1 and len(answered) > 3 and not self._dialect.in_place
            if place == self._fit.place or re.search("time|sec|elapsed|^ms|dur|ram|mem", name):
                continue
            if is_in_step and not _EFFORT.search(name.replace("move_count", "moves")):
                # One more may be a count of the boards.
                is_stated = gaps != {1} or bool(re.search("move|cost", name))
                if is_stated and (
                    _LENGTH.search(name.replace("_", " "))
                    or place == "returned"
                    or (gaps == {0} and not name)
                ):
                    numbers.setdefault("length", place)
            elif (
                name.isidentifier()
                and not _LENGTH.search(name)
                and name not in ("answer", "solved")
            ):
                numbers.setdefault("counted" if name == "count" else name, place)
        return numbers

    def _cost(self, probe: Probe[Any], found: Found) -> float:
        checked = (
            self._setup.puzzle.check(probe.instance, found.answers[0]) if found.answers else None
        )
        return (checked.cost if checked else found.length) or 0

    def _lists_all(self) -> bool:
        check = self._setup.puzzle.check
        several = (
            (it, found.answers) for it, _, _, found in self._answered if it.role == "several"
        )
        return any(
            answers[1:] and not any(check(it.instance, each).fault for each in answers)
            for it, answers in several
        )

    def _title(self) -> str:
        """The most particular name that says what kind of search it is."""
        entry, path = self._way.entry, self._sender.source.path
        names = [self._way.title, *self._way.choices.values(), entry.short_name if entry else ""]
        names += [entry.owner if entry else "", path.stem if path else ""]
        telling = (
            it
            for it in names
            if not promises_shortest(it) or is_search(re.sub("(?i)solver?|search|run", "", it))
        )
        return next(telling, "")

    def _doubt_reading(self) -> None:
        reading, stated = self._fit.constants.reading, self._setup.stated
        if self._fit.use != "doubtful" or "reading" in stated:
            return
        if reading == "backwards":
            self._doubts.append(
                "it gives the boards from the goal back to the start;"
                " if that is meant, state its connection as reading=backwards"
            )
        else:
            mover = "tile" if reading == "tile-moves" else "blank"
            self._doubts.append(f"it names the direction of the {mover}: pass --moves {mover}")

    def _goal_and_size(self) -> dict[str, str]:
        """A solver takes any goal if it has a parameter for one, or is right under another."""
        candidate, entry = self._candidate, self._way.entry
        own = {key: it for key, it in candidate.options.items() if key in ("goal", "size")}
        if "goal" not in own:
            return own
        told, is_text = "goal" in candidate.call.parts, candidate.form == TEXT
        names = [it.name.lower() for it in entry.parameters] if entry else []
        has_parameter = told and "{goal}" in map(self._dialect.role, names)
        others = (it for it in ("first", "spiral", "last") if it != own["goal"])
        if has_parameter or (
            (told or is_text) and any(self._rights({**own, "goal": it}, 2) == 2 for it in others)
        ):
            return own | {"goal": "any"}
        asked = self._setup.settings.options.get("goal", "last" if is_text and entry else None)
        instance = self._setup.probes({**own, "goal": asked})[0].instance if asked else None
        if instance and self._dialect.misfit(instance, own, is_text):
            self._doubts.append(f"it aims at goal {own['goal']}: pass --goal {_shell(own['goal'])}")
        return own

    def _other_sizes(self) -> Iterator[str]:
        """A wrong "no" there is what the hunt is for, so a few right paths are enough at first."""
        candidate, options = self._candidate, self._setup.options(self._candidate.options)
        is_fixed = candidate.is_program and candidate.call.steps
        if (
            "size" in options
            or "/" in options.get("goal", "")
            or is_fixed
            or not self._fit.flawless
        ):
            return
        for size in self._dialect.other_sizes:
            is_first = size == self._dialect.other_sizes[0]
            enough = (
                2
                if is_first and not self._dialect.in_place and self._fit.use != "partial"
                else None
            )
            probes = [
                it
                for it in self._setup.probes({**candidate.options, "size": size})
                if it.role in ("easy", "open")
            ]
            if self._rights({**candidate.options, "size": size}, len(probes)) >= (
                enough or len(probes)
            ):
                yield size
            elif is_first:
                return

    def _rights(self, options: dict[str, str], most: int) -> int:
        """How many probes it gets right under other options, before any trouble but a "no"."""
        candidate, rights = replace(self._candidate, options=options), 0
        probes = [it for it in self._setup.probes(options) if it.role in ("easy", "open")]
        for probe in probes[:most] if self._sender.can_express(candidate) else ():
            sent = self._sender.send(candidate, probe, self._sender.source.patience)
            grade = self._fitter.grade(self._fit, probe, sent)[0]
            rights += grade == "right"
            if grade not in ("right", "no"):
                return rights * (grade == "slow")
        return rights


def _shell(word: str) -> str:
    return f"'{word}'" if " " in word else word


def _quoted(sign: str) -> str:
    """Without the prompts that ended in no newline before it."""
    words = sign.removeprefix(SAYS).split()
    said = " ".join(["…"] * (len(words) > _MOST_WORDS) + words[-_MOST_WORDS:])
    return f'says "{said}"' if sign.startswith(SAYS) else sign
