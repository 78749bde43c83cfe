"""Several sizes in one campaign, to see how solvers scale."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import Any

from compare.harness.campaign.generating import oracle
from compare.harness.campaign.runner import Runner
from puzzles.errors import InputError, excerpt
from puzzles.record import Case, parse_size

MOST_SIZES = 200
_SIZE = r"-?\d+(\D-?\d+)?"


def is_size(word: str) -> bool:
    """By its look alone: a size or a range of them."""
    return bool(re.fullmatch(rf"{_SIZE}(\.\.+({_SIZE})?)?", word))


def is_sweep(text: str) -> bool:
    return ".." in text or "," in text


def sizes_in(text: str) -> dict[str, bool]:
    """Of `4x4..6x6,9x9`: each size, the smallest first, and whether it was itself written."""
    written: dict[tuple[int, int], bool] = {}
    for part in text.split(","):
        ends = [parse_size(end) for end in part.split("..", 1)]
        for size in _between(ends[0], ends[-1], part):
            written[size] = written.get(size, False) or size in ends
    is_bare = re.fullmatch(r"[\d.,\s]+", text)
    ordered = sorted(written, key=lambda size: (prod(size), size))
    return {str(it[0]) if is_bare else f"{it[0]}x{it[1]}": written[it] for it in ordered}


def _between(first: tuple[int, int], last: tuple[int, int], text: str) -> list[tuple[int, int]]:
    down, across = last[0] - first[0], last[1] - first[1]
    if min(down, across) < 0 or (down and across and down != across):
        rule = "a range grows by one row, one column or both at each step, as 4x4..9x9 does"
        raise InputError(f"{rule}; {excerpt(text)} does not, so list the sizes")
    if (steps := max(down, across)) >= MOST_SIZES:
        raise InputError(f"a range holds at most {MOST_SIZES} sizes; list those that you want")
    return [(first[0] + at * bool(down), first[1] + at * bool(across)) for at in range(steps + 1)]


def sized_cases(runner: Runner, count: int | None) -> Iterator[tuple[str | None, Case[Any]]]:
    """`count` instances of each size that the settings ask for, each after its size."""
    puzzle, settings = runner.puzzle, runner.settings
    count = puzzle.default_count if count is None else count
    if settings.sizes is None:
        cases = puzzle.generate(settings.options, settings.seed, count, oracle(runner))
        yield from ((settings.options.get("size"), case) for case in cases)
        return
    if only := settings.options.get("size"):
        raise InputError(f"that puzzle has one size, {only}; for several, use {puzzle.name}")
    # The first instance of every size is made at once, so that a bad size is refused at once.
    begun, left_out = [], []
    for size, is_written in sizes_in(settings.sizes).items():
        try:
            options = settings.options | {"size": size}
            cases = iter(puzzle.generate(options, settings.seed, count, oracle(runner)))
            begun.append((size, next(cases), cases))
        except InputError as error:
            if is_written:
                raise
            left_out.append((size, error))
    _tell_of(left_out)
    for size, first, others in begun:
        for case in (first, *others):
            is_told = re.match(rf"{size}(x{size})?\b", case.name)
            yield size, case if is_told else replace(case, name=f"{size} {case.name}")


def _tell_of(left_out: Sequence[tuple[str, InputError]]) -> None:
    if left_out:
        names = ", ".join(size for size, _ in left_out)
        logging.getLogger(__name__).warning(f"left out {names}: {left_out[0][1].cause}")
