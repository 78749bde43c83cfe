"""Looking for answers with `check` as the only judge.

A file's model and its solvers are often one person's work, and may share a rule that `check` does
not have. They then agree, and are all wrong. Guesses come from anywhere, and cost nobody anything:
only one that `check` accepts is ever heard of.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from typing import Any

from puzzles.errors import InputError
from puzzles.own.values import dump, leaves, load
from puzzles.record import Checked

MOST_GUESSES = 2048
"""From each source of guesses, on one instance. So many calls of a small `check` take 40 ms."""
_MOST_CHANGES = 600
_MOST_SECONDS = 1.0
"""Of processor time. The counts above end a search long before, unless `check` is slow."""
_LONGEST_SEQUENCE = 12
_MOST_ITEMS = 12
"""Different values to put in an answer."""


class Search:
    """On one instance."""

    def __init__(self, check: Callable[[str], Checked]) -> None:
        self._check = check
        self._tried: set[str] = set()
        self._spent = 0.0
        self.valid: dict[str, float] = {}
        """Each answer that `check` has accepted, with its cost, or 0 if there are no costs."""

    @property
    def best(self) -> str | None:
        """The first of the cheapest."""
        return min(self.valid, key=self.valid.__getitem__, default=None)

    def accepts(self, answer: str) -> bool:
        if answer not in self._tried and self._spent < _MOST_SECONDS:
            self._tried.add(answer)
            began = time.process_time()
            try:
                checked = self._check(answer)
            except InputError:  # The file need not cope with what no solver has given it.
                checked = Checked("it raised")
            self._spent += time.process_time() - began
            if checked.fault is None:
                self.valid[answer] = checked.cost or 0
        return answer in self.valid

    def guess(self, answers: Iterable[str], most: int | None = MOST_GUESSES) -> None:
        for answer in islice(answers, most):
            self.accepts(answer)

    def improve(self, samples: Sequence[str]) -> None:
        """Change the best answer, for as long as that makes it cheaper. With none, change the
        `samples`, which answer other instances."""
        if self.best is None:
            changed = (changes(sample, samples) for sample in samples)
            self.guess(chain(samples, *changed), _MOST_CHANGES)
        start = None
        while start != (start := self.best) and start is not None:
            self.guess(changes(start, samples), _MOST_CHANGES)

    def ignores_order(self, answer: str) -> bool:
        """Whether it is a set in the form of a list, such as the items that were chosen."""
        items = load(answer)
        return isinstance(items, list) and all(self.accepts(dump(it)) for it in _swaps(items))


def changes(answer: str, samples: Sequence[str]) -> Iterator[str]:
    """Answers that differ from this one a little, the least changed first."""
    value = load(answer)
    others = _commonest(leaf for each in (answer, *samples) for leaf in leaves(load(each)))
    edits: list[Callable[[Any], Iterable[Any]]] = [
        _nudges,
        _cuts,
        _swaps,
        lambda part: () if isinstance(part, list | dict) else _alike(part, others),
        _reversals,
        lambda part: _additions(part, others),
    ]
    if isinstance(value, str):  # a plan with a letter for each move
        letters = (
            dump(list(value)),
            [dump(list(it)) for it in map(load, samples) if type(it) is str],
        )
        return (dump("".join(load(each))) for each in changes(*letters))
    return (dump(changed) for edit in edits for changed in _anywhere(value, edit))


def sequences(samples: Sequence[str]) -> Iterator[str]:
    """Every short list of the items in these answers, those of which there are fewest first."""
    values = [value for value in map(load, samples) if isinstance(value, list | str)]
    items = _commonest(item for value in values for item in value)
    if all(isinstance(item, int) for item in items):
        items.sort()
    whole: Callable[[Any], Any] = list
    if values and all(isinstance(value, str) for value in values):
        whole = "".join
    sizes = product(range(1, len(items) + 1), range(_LONGEST_SEQUENCE + 1))
    for count, length in sorted(sizes, key=lambda size: size[0] ** size[1]):
        for picks in product(range(count), repeat=length):
            if count == 1 or count - 1 in picks:  # or it came with fewer items
                yield dump(whole(items[pick] for pick in picks))


def _commonest(values: Iterable[Any]) -> list[Any]:
    return [load(text) for text, _ in Counter(map(dump, values)).most_common(_MOST_ITEMS)]


def _anywhere(value: Any, edit: Callable[[Any], Iterable[Any]]) -> Iterator[Any]:
    """The value with one edit, of the whole or of any part."""
    yield from edit(value)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: changed} for changed in _anywhere(item, edit))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], it, *value[at + 1 :]] for it in _anywhere(item, edit))


def _nudges(part: Any) -> Sequence[Any]:
    if isinstance(part, bool):
        return [not part]
    return [part - 1, part + 1] if isinstance(part, int) else []


def _alike(part: Any, others: Sequence[Any]) -> list[Any]:
    return [other for other in others if type(other) is type(part) and other != part]


def _cuts(part: Any) -> Iterator[Any]:
    for start, end in _stretches(part):
        yield part[:start] + part[end:]


def _reversals(part: Any) -> Iterator[Any]:
    for start, end in _stretches(part):
        if end - start > 3:  # a shorter one is a swap
            yield part[:start] + part[start:end][::-1] + part[end:]


def _stretches(part: Any) -> Iterator[tuple[int, int]]:
    size = len(part) if isinstance(part, list) else 0
    for length in range(1, size + 1):
        yield from ((start, start + length) for start in range(size - length + 1))


def _swaps(part: Any) -> Iterator[Any]:
    for one, other in combinations(range(len(part) if isinstance(part, list) else 0), 2):
        if part[one] != part[other]:
            swapped = list(part)
            swapped[one], swapped[other] = part[other], part[one]
            yield swapped


def _additions(part: Any, others: Sequence[Any]) -> Iterator[Any]:
    if isinstance(part, list) and not any(isinstance(item, list | dict) for item in part):
        for at, other in product(range(len(part), -1, -1), others):
            yield [*part[:at], other, *part[at:]]
