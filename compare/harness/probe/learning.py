"""From a fit to all that its adapter returns and states."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from compare.harness.adapters.adapter import promises_shortest
from compare.harness.adapters.signs import SAYS
from compare.harness.probe import places, widening
from compare.harness.probe.candidates import WayIn
from compare.harness.probe.figures import figures
from compare.harness.probe.fitting import Fit
from compare.harness.probe.habits import Habits
from compare.harness.probe.naming import is_search
from compare.harness.probe.sending import Sender
from compare.harness.probe.writing import Returning
from puzzles.dialect import TEXT

_MOST_WORDS = 8
_PLACES = {
    "returned": "what it returns",
    "either": "what it returns, or its argument",
    "argument": "its argument",
    "object": "its object",
    "global": "a global",
    "printed": "what it prints",
}


class Learner:
    def __init__(self, sender: Sender, way: WayIn, fit: Fit, calls: set[str]) -> None:
        """`calls` are the functions of its source that it leads to."""
        self._calls = calls
        self._sender, self._way, self._fit, self._candidate = sender, way, fit, fit.candidate
        self._setup, self._dialect = sender.setup, sender.setup.dialect
        self._habits = Habits(sender, fit)
        self._ways = self._dialect.ways(sender.setup.settings.options)

    def returning(self) -> Returning:
        found, constants = self._places(), self._constants()
        numbers = figures(self._setup.puzzle, self._way.entry, self._habits.answers)
        summary = "; ".join(self._clauses(found[0], constants))
        return Returning(found, self._habits.solved(found[0]), numbers, constants, summary)

    def _constants(self) -> dict[str, Any]:
        fit, candidate, habits = self._fit, self._candidate, self._habits
        own = {key: it for key, it in candidate.options.items() if key in ("goal", "size")}
        if "goal" in own and widening.takes_any_goal(self._sender, self._way.entry, fit):
            own["goal"] = "any"
        constants = {
            **own,
            "other_sizes": list(widening.other_sizes(self._sender, fit)),
            "cannot_take": self._dialect.limits(
                candidate.form, candidate.call.parts, candidate.options
            ),
            "once": not candidate.is_program
            and any(not it.function for it in candidate.call.steps),
            "reading": len(self._ways) > 1 and fit.constants.reading,
            "marks": self._dialect.files and candidate.form.marks,
            "no": habits.no,
            "usual": habits.usual,
            "skip_lines": fit.constants.skip_lines,
            "lists_all": habits.lists_all,
            "doubt": "; ".join(self._doubts(own)),
        }
        constants = {key: value for key, value in constants.items() if value}
        if self._setup.puzzle.question == "shortest" and not promises_shortest(self._title()):
            constants["shortest"] = False
        return constants

    def _places(self) -> list[str]:
        """A right path in one part of what it returns must not hide a wrong one in another."""
        fit, fitter = self._fit, self._sender.fitter
        if self._dialect.in_place and fit.place == "returned" and not self._habits.answers:
            return ["returned" if fit.candidate.form == TEXT else "either"]
        if self._dialect.in_place or fit.use != "plain" or "answer" in self._setup.stated:
            return [fit.place]
        parent, found = fit.place.rpartition(".")[0], [fit.place]
        for place in dict.fromkeys(
            it for reply in fit.heard for it in places.returned_places(reply)
        ):
            if parent and place.rpartition(".")[0] == parent:
                other = fitter.read(replace(fit, place=place))
                is_broken = any(fitter.grade(other, *it)[1].fault for it in fit.replies.items())
                if other.is_beyond_luck and not (is_broken or self._is_right_somehow(other)):
                    found.append(place)
        return list(dict.fromkeys(found))

    def _is_right_somehow(self, fit: Fit) -> bool:
        """Moves beside the boards may well be the tiles'."""
        readings = (replace(fit.constants, reading=name) for name in self._ways)
        fits = (self._sender.fitter.read(replace(fit, constants=it)) for it in readings)
        return any(it.is_all("right") and it.use != "partial" for it in fits)

    def _title(self) -> str:
        """The most particular name that says what kind of search it is."""
        entry, path = self._way.entry, self._sender.source.path
        names = [self._way.title, *self._way.choices.values(), entry.short_name if entry else ""]
        names += [entry.owner if entry else "", path.stem if path else ""]
        return next(filter(_tells_its_kind, names), "") or self._only_search()

    def _only_search(self) -> str:
        """A name that tells no kind, such as `main` or `solve`, may call just one that does."""
        kinds = sorted(filter(_tells_its_kind, self._calls))
        is_free = kinds and not any(map(promises_shortest, kinds))
        # Iterative deepening is often a plain `solve` around a `dfs`.
        return kinds[0] if is_free and not re.search("(?i)dfs|dls|depth", "".join(kinds)) else ""

    def _doubts(self, own: dict[str, str]) -> Iterator[str]:
        """Each other convention that it follows, where the user or our text form has named one."""
        reading, is_text = self._fit.constants.reading, self._candidate.form == TEXT
        if self._fit.use == "doubtful" and "reading" not in self._setup.stated:
            mover = {"path": "blank", "tile-moves": "tile"}.get(reading or "")
            if mover:
                yield f"it names the direction of the {mover}: pass --moves {mover}"
            else:
                words = self._ways[reading or ""].words
                yield f"it gives {words}; if that is meant, pass --connection reading={reading}"
        asked = self._setup.settings.options.get("goal", is_text and self._way.entry and "last")
        if asked and own.get("goal", "any") != "any":
            instance = self._setup.probes({**own, "goal": asked})[0].instance
            if self._dialect.misfit(instance, own, is_text):
                yield f"it aims at goal {own['goal']}: pass --goal {shlex.quote(own['goal'])}"

    def _clauses(self, place: str, constants: dict[str, Any]) -> Iterator[str]:
        yield self._sender.writer(self._candidate).sending()
        way, (root, _, path) = (
            self._ways.get(self._fit.constants.reading or ""),
            place.partition("."),
        )
        where = (
            _PLACES[root] + f" ({path})" * bool(path)
            if root in _PLACES
            else place.replace("file:", "the file ")
        )
        yield f"reads {way.words if way else 'the answer'} from {where}"
        values = (it for it in self._habits.returned_for_no if not isinstance(it, list | dict))
        if said := self._habits.no or [f"returns {it!r}" for it in values][:1]:
            yield f'for "no" it {" or ".join(map(_quoted, said))}'
        if "lists_all" in constants:
            yield "it lists every solution"
        for key, value in self._candidate.options.items():
            if constants.get(key) not in ("any", "last"):
                yield self._dialect.assumptions[key].format(value)
        if self._way.title:
            yield f"its menu calls it {self._way.title}"


def _tells_its_kind(name: str) -> bool:
    is_named = is_search(re.sub("(?i)solver?|search|run", "", name))
    return is_named or (not promises_shortest(name) and "random" not in name.lower())


def _quoted(sign: str) -> str:
    """Without the prompts that ended in no newline before it."""
    words = sign.removeprefix(SAYS).split()
    said = " ".join(["…"] * (len(words) > _MOST_WORDS) + words[-_MOST_WORDS:])
    return f'says "{said}"' if sign.startswith(SAYS) else sign
