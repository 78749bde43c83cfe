"""What else a connected solver does: how it says "no", and whether it lists every solution."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from compare.harness.connect.fitting import Fit
from compare.harness.connect.ordering import form_of
from compare.harness.connect.reading import Reader
from compare.harness.connect.signs import SAYS, SILENT, UNFINISHED, Signs
from compare.harness.connect.trying import Trier
from compare.harness.results.connection import Connection
from puzzles.captions import denies, wording
from puzzles.customs import TEXT, Found, Probe

_PATIENCE = 8
"""Times the usual. Some solvers take for ever to say "no", and probing must not."""
_MOST_USUAL = 60
_CRASH = re.compile("exception|traceback|fault")
_SUCCESS = re.compile(r"\b(?:solved|solution|success)", re.IGNORECASE)


def learn(trier: Trier, fit: Fit) -> Connection:
    puzzle = trier.setup.puzzle
    reader = Reader(puzzle, trier.setup.settings.options)
    answered = list(_answered(reader, fit))
    lists_all = any(
        len(found.answers) > 1
        and not any(puzzle.check(probe.instance, it).fault for it in found.answers)
        for probe, _, found in answered
        if probe.role == "several"
    )
    usual = _usual([signs for _, signs, _ in answered])
    connection = replace(fit.connection, usual=usual, lists_all=lists_all)
    ways = _ways_of_saying_no(trier, reader, connection) if fit.grades["right"] else ()
    return replace(connection, no=tuple(dict.fromkeys(filter(None, ways))))


def _answered(reader: Reader, fit: Fit) -> Iterator[tuple[Probe[Any], Signs, Found]]:
    for probe, attempt in fit.replies.items():
        if attempt.reply and not (signs := Signs(attempt.reply, fit.connection)).crashed:
            found = reader.find(probe.instance, signs)
            if found.claims:
                yield probe, signs, found


def _usual(answers: list[Signs]) -> tuple[str, ...]:
    """A plain denial is never usual, or a solver could answer and deny at once."""
    shown = Counter(sign for signs in answers for sign in {*signs.all, *signs.beside})
    denials = {SAYS + wording(line) for signs in answers for line in signs.contradictions}
    usual = [sign for sign in shown.keys() - denials if shown[sign] > 1 or SAYS not in sign]
    return tuple(sorted(sorted(usual, key=lambda sign: (-shown[sign], sign))[:_MOST_USUAL]))


def _ways_of_saying_no(
    trier: Trier, reader: Reader, connection: Connection
) -> Iterator[str | None]:
    """Giving up, crashing and answering are never learnt."""
    # Our text form has a documented way to say it, and an unfinished grid is not that.
    is_ours = trier.source.spec.is_plain and form_of(connection) == TEXT
    for probe in (it for it in trier.setup.probes(connection) if it.role == "unsolvable"):
        reply = trier.send(connection, probe, _PATIENCE * trier.source.patience).reply
        if reply is None or (signs := Signs(reply, connection)).surrender:
            continue
        if signs.crashed:
            yield signs.ending
        elif not (found := reader.find(probe.instance, signs)).claims:
            way = _what_differs(signs, found)
            yield None if is_ours and way == UNFINISHED else way


def _what_differs(signs: Signs, found: Found) -> str | None:
    """From what it does beside an answer."""
    connection = signs.connection
    if said := [line for line in signs.news if wording(line)]:
        line = next(filter(denies, said), said[-1])
        return None if _CRASH.search(wording(line)) and not denies(line) else SAYS + wording(line)
    if news := [sign for sign in signs.all if sign not in connection.usual]:
        return None if news[0] == "returns True" else news[0]
    is_printed = connection.answer == "printed"
    if found.unfinished:
        says_yes = any(map(_SUCCESS.search, signs.lines)) if is_printed else signs.flag == 1
        return None if says_yes else UNFINISHED
    return SILENT if is_printed and not found.doubt else None
