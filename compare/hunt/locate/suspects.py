"""Ranking the lines: by the edits that help there, then by crashes, slips and coverage."""

from collections import defaultdict
from math import sqrt

from compare.hunt.locate.bench import Line
from compare.hunt.locate.search import TELLTALE, Search
from compare.hunt.locate.trials import Trial

MOST_SUSPECTS = 5
_FURTHER_LINE = 0.6
"""Of an edit's evidence, the share for each line after its first."""
_GUARD = 0.4
"""Of that, the share for the condition under which the line runs."""
_FURTHER_EVIDENCE = 0.3
"""Many weak signs on one line must not outweigh a strong one on another."""


def ranked(search: Search, fix: Trial | None) -> list[Line]:
    signs: dict[Line, list[float]] = defaultdict(list)
    for trial in search.trials:
        strength = _strength(trial) * (100 if trial is fix else 1)
        for edit in trial.edits:
            for rank, number in enumerate(edit.lines):
                signs[edit.source, number].append(strength * _FURTHER_LINE**rank)
            if guard := edit.source.guard_of(edit.lines[0]):
                signs[edit.source, guard].append(min(strength, 1) * _GUARD)
    coverage = search.coverage
    for edit in search.edits:
        suspicion = min(coverage.suspicion(edit.source, edit.lines[0]), 1)
        effect = search.effects.get(edit)
        sign = {"changes": 0.06, "mends": 0.06, None: 0.02}.get(effect, 0.01) * edit.naturalness
        if edit.naturalness >= TELLTALE:
            sign = 0.4 * edit.naturalness * (0.2 if effect == "harms" else 1)
        signs[edit.source, edit.lines[0]].append(sign * suspicion**2)
    for depth, line in enumerate(coverage.crashes):
        signs[line].append(0.15 / depth if depth else 1.5)
    for line in coverage.behind_crash:
        signs[line].append(0.25)
    for line in coverage.hangs:
        signs[line].append(0.05)
    scores = {line: _combined(found) * search.leads.get(line, 1) for line, found in signs.items()}
    return sorted(scores, key=lambda line: (-scores[line], line[0].name, line[1]))[:MOST_SUSPECTS]


def _strength(trial: Trial) -> float:
    if trial.mends_all:
        return 10 * sqrt(trial.worth)
    strength = max(trial.gain, 0.05) ** 2 * sqrt(trial.worth)
    return strength * (1 if trial.broken else 3)


def _combined(signs: list[float]) -> float:
    return sum(sign * _FURTHER_EVIDENCE**rank for rank, sign in enumerate(sorted(signs)[::-1]))
