"""How people pass a sudoku to their solvers."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations
from random import Random
from typing import Any

from puzzles.dialect import ONE_DIGIT, Dialect, Feed, Form, Found, Probe, Reading, dimensions
from puzzles.layouts import marks_in, typed_marks_in
from puzzles.record import Options
from puzzles.sudoku.grids import changed, emptied
from puzzles.sudoku.instance import Sudoku, box_shape, checked_size, from_line, units
from puzzles.sudoku.outside import answers

_FULL = "835416927296857431417293658569134782123678549748529163652781394981345276374962815"
_SHARES_EMPTY = (0.08, 0.25, 0.4)
_MOST_EMPTY = 36
"""So that the plainest search answers at once, at any size."""
_MARKS = (".", " ", "", "_", "-", "*", "x", "X", "?")
_LARGE = "values above 9"


class SudokuDialect(Dialect[Sudoku]):
    names = "su?o?doku"
    roles = grids = ("board",)
    parameters = ("grid",)
    answer = "the filled grid"
    other_sizes = ("4x4", "16x16")

    def probes(self, options: Options) -> list[Probe[Sudoku]]:
        full = _full(checked_size(options["size"]) if options.get("size") else 9)
        area = len(full.cells)
        counts = [1, *(min(max(int(share * area), 2), _MOST_EMPTY) for share in _SHARES_EMPTY)]
        easy = [
            emptied(_relabelled(full, turn), Random(count).sample(range(area), count))
            for turn, count in enumerate(counts, 1)
        ]
        clash = changed(full, {0: 0, area - 1: full.cells[-2]})
        return [
            *map(Probe, easy),
            *(Probe(emptied(full, cells), "several") for cells in [*_swappable(full)][:1]),
            Probe(full, "finished"),
            Probe(_dead_end(full), "unsolvable"),
            Probe(clash, "unsolvable"),
            *(Probe(emptied(full, range(area)), "open") for _ in range(area <= 81)),
        ]

    def forms(self, source: str) -> list[Form]:
        others = marks_in(source, _MARKS)
        arrays = (
            ("array", "flat-array")
            if re.search(r"numpy|\[\w+ ?, ?[\w:]+\]|\.shape", source)
            else ()
        )
        return [
            *(Form("lists", marks) for marks in (*(".0" if "." in others else "0."), *others)),
            *(Form(layout, "0") for layout in (*arrays[:1], "list", "dict", "tuples", "tuple")),
            *(
                Form(it, marks)
                for it in ("line", "strings", "rows", "spaced-rows")
                for marks in "0."
            ),
            *(Form(layout, marks) for marks in others[:3] for layout in ("list", "dict")),
            *(Form(layout, "0") for layout in arrays[1:]),
        ]

    def feeds(self, source: str) -> list[Feed]:
        common = [Form("spaced-rows", "0"), Form("rows", "0"), Form("rows", "."), Form("line", "0")]
        rarer = [Form(it, "0") for it in ("column", "comma-rows", "spaced-line", "comma-line")]
        marks = typed_marks_in(source, _MARKS)
        rarer += [Form(layout, mark) for mark in marks for layout in ("spaced-rows", "rows")]
        return [
            *(Feed(form, "{board}") for form in common),
            *(Feed(form, "{board}", "{file}") for form in common),
            *(Feed(form, f"{first} {{board}}") for first in ("{size}", "1") for form in common[:2]),
            *(Feed(Form("line", mark), "", "{board}") for mark in "0."),
            *(Feed(Form("strings", mark), "", "*{board}") for mark in ".0"),
            *(Feed(form, "{board}") for form in rarer),
            *(Feed(Form(layout, "0"), "1 {board}") for layout in ("spaced-line", "line")),
            Feed(Form("comma-rows", "0"), "{board}", "{file}"),
            Feed(common[0], "{size} {board}", "{file}"),
        ]

    def role(self, name: str) -> str | None:
        if re.search("board|grid|puzzle|sudoku|matrix", name):
            return "{board}"
        where = r"[ijxyrck]|\w*(?:row|col|column|idx|index|pos|position|cell|depth)"
        return "0" if re.fullmatch(where, name) else None

    def values(self, instance: Sudoku) -> tuple[Any, ...]:
        size, cells = instance.size, instance.cells
        return ([list(cells[at : at + size]) for at in range(0, len(cells), size)],)

    def parts(self, form: Form) -> dict[str, str]:
        board = "grid" if form == ("lists", "0") else form.applied_to("grid")
        return {"board": board, **dimensions("grid")}

    def limits(self, form: Form, told: Collection[str], options: Options) -> list[str]:
        return [_LARGE] if form.layout in ONE_DIGIT else []

    def has(self, instance: Sudoku, limit: str) -> bool:
        return limit == _LARGE and instance.size > 9

    def misfit(self, instance: Sudoku, options: Options, is_text: bool) -> str | None:
        is_other = "size" in options and checked_size(options["size"]) != instance.size
        return f"a grid that is not {options['size']}" if is_other else None

    def find(self, instance: Sudoku, output: str, reading: Reading) -> Found:
        return answers.find(instance, output)

    def resembles(self, probe: Probe[Sudoku], found: Found) -> bool:
        """A grid that has nothing to do with the probe keeps about one given in nine."""
        cells = probe.instance.cells
        for answer in found.answers:
            items = answer.split() if " " in answer else answer
            kept = sum(str(cell) == item for cell, item in zip(cells, items, strict=False))
            if len(items) == len(cells) and 2 * kept > len(cells) - cells.count(0):
                return True
        return False


def _full(size: int) -> Sudoku:
    if size == 9:
        return from_line(_FULL)
    height, width = box_shape(size)
    labels = Random(0).sample(range(1, size + 1), size)
    shifts = [row % height * width + row // height for row in range(size)]
    return Sudoku(size, tuple(labels[(by + at) % size] for by in shifts for at in range(size)))


def _relabelled(full: Sudoku, turn: int) -> Sudoku:
    """So that no one grid answers two probes."""
    return Sudoku(full.size, tuple((cell + turn) % full.size + 1 for cell in full.cells))


def _swappable(full: Sudoku) -> Iterator[list[int]]:
    """Sets of cells in the first band whose two rows can trade values."""
    size = full.size
    for upper, lower in combinations(units(size)[: box_shape(size)[0]], 2):
        column_of = {full.cells[cell]: cell % size for cell in upper}
        columns = [0]
        while (column := column_of[full.cells[lower[columns[-1]]]]) != 0:
            columns.append(column)
        yield [row[column] for row in (upper, lower) for column in columns]


def _dead_end(full: Sudoku) -> Sudoku:
    """No two givens clash, but the last cell's value has moved to the start of its row."""
    value = full.cells[-1]
    others = {cell: 0 for cell, held in enumerate(full.cells) if held == value}
    return changed(full, others | {len(full.cells) - full.size: value})
