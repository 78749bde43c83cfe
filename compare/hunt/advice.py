"""The fewest options that might turn a hunt's result into a pass. The hunter then tries them."""

from dataclasses import replace
from typing import Any

from compare.harness.results.model import Settings
from compare.hunt.findings import FEWEST_CASES, LIMITS, OTHERS_FAULTS, Plan, Trial, Validation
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
    """The options under which this case might not count against the solver."""
    is_only_too_long = bool(ruling.run.wrong) and ruling.run.cost is not None
    spares = {
        "valid-only": puzzle.givens_clash(ruling.case.instance),
        "solvable-only": ruling.result.truth != "solved",
        "any-length": puzzle.question == "shortest" and is_only_too_long,
    }
    return tuple(name for name, spared in spares.items() if spared)


def can_be_advised(validation: Validation) -> bool:
    findings = validation.findings
    on_cases = all(each.kinds and each.label not in OTHERS_FAULTS for each in findings)
    return bool(findings) and on_cases and not validation.cut_short


def proposal(trials: list[Trial], settings: Settings, slow_kinds: set[str]) -> list[Mention]:
    """Nothing if no such options exist. Advice that holds only by luck would fail in CI, so it
    also skips the slow kinds that came near the limit."""
    failed = [trial for trial in trials if trial.label != "pass"]
    bound = _AMPLE_ROOM * settings.timeout
    risky = [each.origin for each in trials if each.label == "pass" and each.seconds > bound]
    found = []
    for options in _CHOICES:
        left = [trial for trial in failed if not set(options).intersection(trial.spared_by)]
        skipped = dict.fromkeys(trial.origin for trial in left)
        if _is_a_known_limit(left, trials, alone=not options):
            skipped |= dict.fromkeys(kind for kind in risky if kind in slow_kinds)
            found.append([*map(Mention, options), *(Mention("skip-kind", it) for it in skipped)])
    return min(found, key=len, default=[])


def plan_under(plan: Plan, advice: list[Mention]) -> Plan:
    return replace(
        plan,
        valid_only=plan.valid_only or Mention("valid-only") in advice,
        solvable_only=plan.solvable_only or Mention("solvable-only") in advice,
        skipped=(*plan.skipped, *(str(kind) for name, kind in advice if name == "skip-kind")),
    )


def _is_a_known_limit(failed: list[Trial], trials: list[Trial], alone: bool) -> bool:
    """A few kinds on which it merely runs out, or one kind that is all that is amiss."""
    kinds = {trial.origin for trial in failed}
    rest = [trial.origin for trial in trials if trial.origin not in kinds]
    only_limits = all(trial.label in LIMITS for trial in failed)
    is_small = len(kinds) <= len(set(rest)) if only_limits else alone and len(kinds) == 1
    return is_small and len(rest) >= FEWEST_CASES
