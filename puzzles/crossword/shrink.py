"""Simpler variants of a crossword. Each has fewer words, cells, white cells or given letters."""

from collections.abc import Iterator
from itertools import chain, product

from puzzles.crossword.instance import BLOCK, EMPTY, Crossword, find_slots
from puzzles.crossword.wordlist import WordList

MOST_PARTS = 64
"""A long list is cut no finer than this, so that a round of shrinking stays short."""


def words_first(crossword: Crossword, solution: str | None) -> Iterator[Crossword]:
    return chain(_fewer_words(crossword, solution), _simpler_grids(crossword))


def grid_first(crossword: Crossword, solution: str | None) -> Iterator[Crossword]:
    return chain(_simpler_grids(crossword), _fewer_words(crossword, solution))


def _entries(solution: str | None) -> set[str]:
    return {slot.pattern for slot in find_slots(tuple(solution.split("\n")))} if solution else set()


def _fewer_words(crossword: Crossword, solution: str | None) -> Iterator[Crossword]:
    """One word always stays: many solvers are not written for an empty list."""
    scores = crossword.words.scores
    words = sorted(scores)
    lengths = {len(slot.cells) for slot in crossword.slots}
    needed = _entries(solution)
    drops = chain(
        [[word for word in words if len(word) not in lengths]],
        _parts([word for word in words if word not in needed]),
        ([word] for word in words if word in needed),
    )
    for dropped in map(set, drops):
        if 0 < len(dropped) < len(words):
            kept = {word: scores[word] for word in words if word not in dropped}
            yield Crossword(crossword.rows, WordList(kept))


def _parts(words: list[str]) -> Iterator[list[str]]:
    """All the words, then halves, quarters and so on."""
    size = len(words)
    while size and len(words) <= size * MOST_PARTS:
        for start in range(0, len(words), size):
            yield words[start : start + size]
        size = (size + 1) // 2 if size > 1 else 0


def _simpler_grids(crossword: Crossword) -> Iterator[Crossword]:
    """One slot always stays: a grid with none is no crossword, and trips solvers in its own way."""
    grids = filter(find_slots, _simpler_rows(crossword.rows))
    return (Crossword(rows, crossword.words) for rows in grids)


def _simpler_rows(rows: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    yield from _without_lines(rows)
    yield from map(_transposed, _without_lines(_transposed(rows)))
    if len(rows) > 1 and len(rows[0]) > 1:  # A row and a column at once, so a square stays one.
        for kept_rows, kept_columns in product((slice(1, None), slice(-1)), repeat=2):
            yield tuple(text[kept_columns] for text in rows[kept_rows])
    for row, text in enumerate(rows):
        for column, cell in enumerate(text):
            for simpler in {BLOCK: "", EMPTY: BLOCK}.get(cell, EMPTY + BLOCK):
                changed = text[:column] + simpler + text[column + 1 :]
                yield (*rows[:row], changed, *rows[row + 1 :])


def _transposed(rows: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*rows, strict=True)))


def _without_lines(rows: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if len(rows) > 3:
        yield rows[: len(rows) // 2]
        yield rows[len(rows) // 2 :]
    if len(rows) > 1:
        for row in range(len(rows)):
            yield rows[:row] + rows[row + 1 :]
