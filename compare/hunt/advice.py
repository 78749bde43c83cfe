"""The fewest options that would turn a hunt's result into a pass."""

from typing import Any

from compare.harness.results.model import Settings
from compare.hunt.findings import FEWEST_CASES, LIMITS, OTHERS_FAULTS, Trial, Validation
from compare.hunt.referee import Ruling
from puzzles.errors import Mention
from puzzles.record import Puzzle

_CHOICES = (
    ("valid-only",),
    ("any-length",),
    ("solvable-only",),
    (),
    ("any-length", "solvable-only"),
)
"""Among equally short advice, the earlier gives up less."""
_AMPLE_ROOM = 0.2
"""A case that took more than this share of the limit might break it on a slower machine."""


def spared_by(puzzle: Puzzle[Any], ruling: Ruling) -> tuple[str, ...]:
    """The options under which this case would not count against the solver."""
    spares = {
        "valid-only": puzzle.givens_clash(ruling.case.instance),
        "solvable-only": ruling.result.truth != "solved",
        "any-length": bool(ruling.run.wrong) and ruling.run.cost is not None,
    }
    return tuple(name for name, spared in spares.items() if spared)


def near_the_limit(validation: Validation, settings: Settings) -> list[Trial]:
    """The cases that passed with little time to spare."""
    bound = _AMPLE_ROOM * settings.timeout
    return [each for each in validation.trials if each.label == "pass" and each.seconds > bound]


def advise(validation: Validation, settings: Settings, slow_kinds: set[str]) -> list[Mention]:
    """Nothing if no such options exist. Advice that holds only by luck would fail in CI, so it
    also skips the slow kinds that came near the limit."""
    if validation.cut_short or not all(finding.kinds for finding in validation.findings):
        return []
    failed = [trial for trial in validation.trials if trial.label != "pass"]
    if not failed or any(finding.label in OTHERS_FAULTS for finding in validation.findings):
        return []
    risky = [each.origin for each in near_the_limit(validation, settings)]
    found = []
    for options in _CHOICES:
        left = [trial for trial in failed if not set(options).intersection(trial.spared_by)]
        skipped = dict.fromkeys(trial.origin for trial in left)
        if _is_a_known_limit(left, validation, alone=not options):
            skipped |= dict.fromkeys(kind for kind in risky if kind in slow_kinds)
            found.append([*map(Mention, options), *(Mention("skip-kind", it) for it in skipped)])
    return min(found, key=len, default=[])


def _is_a_known_limit(failed: list[Trial], validation: Validation, alone: bool) -> bool:
    """A few kinds on which it merely runs out, or one kind that is all that is amiss."""
    kinds = {trial.origin for trial in failed}
    rest = [trial.origin for trial in validation.trials if trial.origin not in kinds]
    only_limits = all(trial.label in LIMITS for trial in failed)
    is_small = len(kinds) <= len(set(rest)) if only_limits else alone and len(kinds) == 1
    return is_small and len(rest) >= FEWEST_CASES
