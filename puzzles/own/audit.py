"""Testing a file's `generate` and `check`, since every verdict rests on them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

from puzzles.errors import InputError
from puzzles.own.code import quoted
from puzzles.own.instance import Instance
from puzzles.own.rules import Rules
from puzzles.own.values import dump, load
from puzzles.record import Oracle
from puzzles.solving import Request

_SIZES = (3, 4, 5, 2, 6, 1)
_SEEDS = 4
_SAMPLES = 8
_FEWEST_SAMPLES = 4
"""Of solved instances, before anything is concluded about `check`."""
_FAR = 10**6


def audit_generate(rules: Rules, name: str, sizes: Sequence[int] = _SIZES) -> None:
    for size in sizes:
        first, again = (rules.generate(size, "audit") for _ in range(2))
        if first != again:
            cause = "generate gave two instances for the same choices, so no case would repeat"
            raise InputError(cause, name, "take all chance from its `random` argument")
        if first.origin and first.origin.choices:
            return
    advice = "draw the instance from that argument, as in random.randint(1, size)"
    raise InputError("generate ignores `random`, so each size has one instance", name, advice)


class Trial(NamedTuple):
    """What the file's model, or without one its `solve`, makes of a small instance."""

    instance: Instance
    answer: str | None
    """A valid one, or None for "unsolvable"."""
    cost: float | None = None


def try_small(rules: Rules, oracle: Oracle[Instance]) -> list[Trial]:
    trials: list[Trial] = []
    for size, seed in product(_SIZES, range(_SEEDS)):
        instance = rules.generate(size, f"audit {seed}")
        outcome = oracle(instance, Request())
        if outcome.status == "gave-up":
            break
        if outcome.answer is None:
            trials.append(Trial(instance, None))
        elif not (checked := rules.check(instance.text, outcome.answer)).fault:
            trials.append(Trial(instance, outcome.answer, checked.cost))
        if sum(trial.answer is not None for trial in trials) == _SAMPLES:
            break
    return trials


class Sample(NamedTuple):
    instance: str
    answer: str
    cost: float | None


def _each_list(change: Callable[[list[Any]], list[Any]]) -> Callable[[Any], Any]:
    def damage(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: damage(item) for key, item in value.items()}
        return change(value) if isinstance(value, list) else value

    return damage


def _each_number(change: Callable[[float], float]) -> Callable[[Any], Any]:
    def damage(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: damage(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(damage, value))
        return change(value) if isinstance(value, int | float) else value

    return damage


_CUTS = {
    "an empty answer": _each_list(lambda items: []),
    "half an answer": _each_list(lambda items: items[: len(items) // 2]),
}
_OTHER_DAMAGE = (
    _each_number(lambda number: 0),
    _each_number(lambda number: 1),
    _each_number(lambda number: number - _FAR),
)
"""Some rules allow each of these, such as any label for a colour. None allow them all."""


def audit_check(rules: Rules, name: str, trials: Sequence[Trial]) -> None:
    """Damage valid answers. It is a mistake only if `check` accepts a damage every time."""
    samples = [Sample(it.instance.text, it.answer, it.cost) for it in trials if it.answer]
    if len(samples) < _FEWEST_SAMPLES:
        return
    others = [_accepted(rules, samples, damage) for damage in _OTHER_DAMAGE]
    holes = {what: _accepted(rules, samples, damage) for what, damage in _CUTS.items()}
    if all(others):
        _complain(name, "answers whatever their numbers", others[-1][0], "test every rule")
    for what, accepted in holes.items():
        # Where less is a valid but dearer answer, as in a knapsack, the cost will expose it.
        if harmful := [pair for pair in accepted if _gains(*pair)]:
            _complain(name, what, harmful[0], "test its length too")


def _accepted(
    rules: Rules, samples: Iterable[Sample], damage: Callable[[Any], Any]
) -> list[tuple[Sample, Sample]]:
    """Each sample with its damaged twin, if `check` accepts all of those; otherwise none."""
    pairs = []
    for sample in samples:
        answer = dump(damage(load(sample.answer)))
        if answer != sample.answer:
            checked = rules.check(sample.instance, answer)
            if checked.fault:
                return []
            pairs.append((sample, Sample(sample.instance, answer, checked.cost)))
    return pairs if len(pairs) >= _FEWEST_SAMPLES else []


def _gains(whole: Sample, damaged: Sample) -> bool:
    return whole.cost is None or damaged.cost is None or damaged.cost < whole.cost


def _complain(name: str, what: str, pair: tuple[Sample, Sample], advice: str) -> None:
    whole, damaged = pair
    cause = (
        f"check accepts damaged answers, so it would pass a wrong solver: it takes {what}, "
        f"such as {quoted(damaged.answer)} in place of {quoted(whole.answer)}, "
        f"on {quoted(whole.instance)}"
    )
    raise InputError(cause, name, advice)
