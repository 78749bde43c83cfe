"""The numbers that a function returns beside its answer: a stated length, and counts of effort."""

import keyword
import re
from typing import Any

from compare.harness.probe import places
from compare.harness.probe.habits import Heard
from compare.harness.probe.naming import words_of
from compare.harness.probe.outline import Definition
from puzzles.record import Puzzle

_LENGTH = re.compile(r"move|length|cost|depth|dist|^g$|^len_")
_EFFORT = re.compile(
    r"node|expan|explor|visit|gener|max|iter|state|call|tried|front|(?<!move_)count$"
)
_NOT_COUNTS = re.compile("time|sec|elapsed|^ms|dur|ram|mem|^answer$|^solved$")
_ENOUGH_PROBES = 4


def figures(puzzle: Puzzle[Any], entry: Definition | None, answers: list[Heard]) -> dict[str, str]:
    """Their places, by the keyword that `claim` takes. A number that keeps in step with the path
    is its length, unless it is one more and may count the boards."""
    answers = [it for it in answers if it.probe.role != "finished"]
    if not (entry and answers and all(it.found.answers for it in answers)):
        return {}
    costs = [puzzle.check(it.probe.instance, it.found.answers[0]).cost for it in answers]
    found: dict[str, str] = {}
    for place in places.numbers_in([it.reply for it in answers]):
        name = _name(place, answers[0].reply.values.get("fields") or entry.returned)
        values = [places.value_at(it.reply, place) for it in answers]
        gaps = {value - cost for value, cost in zip(values, costs, strict=True) if cost is not None}
        if len(gaps) == 1 and len(answers) >= _ENOUGH_PROBES and not _EFFORT.search(name):
            is_length = _LENGTH.search(name) or place == "returned" or (not name and gaps == {0})
            if is_length and (gaps != {1} or re.search("move|cost", name)):
                found.setdefault("length", place)
        elif name.isidentifier() and not (_LENGTH.search(name) or _NOT_COUNTS.search(name)):
            found.setdefault(
                f"{name}_" if name == "count" or keyword.iskeyword(name) else name, place
            )
    return found


def _name(place: str, returned: tuple[str, ...]) -> str:
    """Its key, or the words in its place in the `return` statement."""
    name = "" if place == "returned" else place.rpartition(".")[2]
    if name.isdecimal():
        name = dict(enumerate(returned)).get(int(name), "")
    return re.sub(r"\W+", "_", words_of(name), flags=re.ASCII).strip("_")
