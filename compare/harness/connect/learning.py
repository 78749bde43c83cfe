"""What else a connected solver does: how it says "no", and whether it lists every solution."""

from collections import Counter
from dataclasses import replace

from compare.harness.connect.fitting import Fit
from compare.harness.connect.ordering import form_of
from compare.harness.connect.reading import Reader
from compare.harness.connect.signs import SAYS, SILENT, UNFINISHED, Signs
from compare.harness.connect.trying import Trier
from compare.harness.results.connection import Connection
from puzzles.captions import denies, wording
from puzzles.customs import TEXT, Found

_PATIENCE = 8
"""Times the usual. Some solvers take for ever to say "no", and probing must not."""
_MOST_USUAL = 60
_CRASH_WORDS = ("exception", "traceback", "segmentation", "fault")


def learn(trier: Trier, fit: Fit) -> Connection:
    reader = Reader(trier.setup.puzzle, trier.setup.settings.options)
    connection = fit.connection
    answers = {}
    for probe, attempt in fit.replies.items():
        if attempt.reply and not (signs := Signs(attempt.reply, connection)).crashed:
            found = reader.find(probe.instance, signs)
            if found.claims:
                answers[probe] = signs, found
    lists_all = any(
        it.role == "several" and len(found.answers) > 1 for it, (_, found) in answers.items()
    )
    usual = _usual([signs for signs, _ in answers.values()])
    connection = replace(connection, usual=usual, lists_all=lists_all)
    no: list[str | None] = []
    for probe in trier.setup.probes(connection) if fit.grades["right"] else ():
        if probe.role == "unsolvable":
            reply = trier.send(connection, probe, _PATIENCE * trier.source.patience).reply
            if reply:
                signs = Signs(reply, connection)
                no.append(
                    _way_of_saying_no(
                        signs, reader.find(probe.instance, signs), trier.source.spec.is_plain
                    )
                )
    return replace(connection, no=tuple(dict.fromkeys(filter(None, no))))


def _usual(answers: list[Signs]) -> tuple[str, ...]:
    """A plain denial is never usual, or a solver could answer and deny at once."""
    shown = Counter(sign for signs in answers for sign in {*signs.all, *signs.beside})
    denials = {SAYS + wording(line) for signs in answers for line in signs.contradictions}
    usual = [sign for sign, times in shown.items() if sign not in denials]
    usual = [sign for sign in usual if shown[sign] > 1 or not sign.startswith(SAYS)]
    return tuple(sorted(sorted(usual, key=lambda sign: (-shown[sign], sign))[:_MOST_USUAL]))


def _way_of_saying_no(signs: Signs, found: Found, is_plain: bool) -> str | None:
    """Giving up, crashing and answering are never learnt."""
    connection = signs.connection
    if signs.surrender:
        return None
    if signs.crashed:
        return signs.ending
    if found.claims:
        return None
    news = [sign for sign in signs.all if sign not in connection.usual]
    said = [line for line in signs.news if wording(line)]
    if said:
        line = next((line for line in said if denies(line)), said[-1])
        is_crash = any(word in wording(line) for word in _CRASH_WORDS) and not denies(line)
        return None if is_crash else SAYS + wording(line)
    if news:
        return None if news[0] == "returns True" else news[0]
    if found.unfinished:
        is_ours = is_plain and form_of(connection) == TEXT  # whose way to say it is documented
        claims_success = (
            bool(signs.flag is True or signs.flag == 1) and connection.answer != "printed"
        )
        return None if claims_success or is_ours else UNFINISHED
    return SILENT if connection.answer == "printed" and not found.doubt else None
