"""Crosswords for CP-SAT: an integer for each cell's letter, and a table for each slot."""

from functools import lru_cache

from ortools.sat.python import cp_model

from encoders import cpsat
from encoders.crossword.words import fitting, rivals
from puzzles.crossword.instance import Crossword, Slot
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Outcome, Request


def prepare(instance: Crossword, request: Request) -> None:
    for slot in instance.slots:
        _table(instance.words, slot.pattern)


def solve(instance: Crossword, request: Request) -> Outcome:
    model = _Model(instance)
    return cpsat.answer(model.model, model.decode, request)


@lru_cache(256)
def _table(words: WordList, pattern: str) -> list[list[int]]:
    return [list(map(ord, word)) for word in fitting(words, pattern)]


class _Model:
    def __init__(self, crossword: Crossword) -> None:
        self.crossword = crossword
        self.model = model = cp_model.CpModel()
        codes = sorted(set(map(ord, crossword.words.alphabet + "".join(crossword.rows))))
        cells = dict.fromkeys(cell for slot in crossword.slots for cell in slot.cells)
        domain = cp_model.Domain.from_values(codes)
        self.letter = {cell: model.new_int_var_from_domain(domain, "") for cell in cells}
        for slot in crossword.slots:
            letters = [self.letter[cell] for cell in slot.cells]
            model.add_allowed_assignments(letters, _table(crossword.words, slot.pattern))
        for one, other in rivals(crossword):
            self._slots_differ(one, other)

    def _slots_differ(self, one: Slot, other: Slot) -> None:
        differs = [self.model.new_bool_var("") for _ in one.cells]
        self.model.add_bool_or(differs)
        for here, first, second in zip(differs, one.cells, other.cells, strict=True):
            self.model.add(self.letter[first] != self.letter[second]).only_enforce_if(here)
            self.model.add(self.letter[first] == self.letter[second]).only_enforce_if(~here)

    def decode(self, values: cpsat.Values) -> str:
        grid = {cell: chr(values[letter.index]) for cell, letter in self.letter.items()}
        slots = self.crossword.slots
        return self.crossword.answer(["".join(grid[cell] for cell in it.cells) for it in slots])
