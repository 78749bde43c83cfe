"""Crosswords for CP-SAT: a variable for each letter of each cell and for each word of each slot.

This is what CP-SAT would expand a table constraint into. Written out, it has the word variables at
hand for the rule against repeats, and the letters fix every other variable, as counting needs.
"""

from collections import defaultdict
from contextlib import suppress

from encoders import cpsat
from encoders.crossword.letters import Letters
from encoders.crossword.stages import stages
from encoders.crossword.words import Tables, candidates, tables_by_length
from encoders.tally import BudgetSpent, Tally
from puzzles.crossword.instance import Crossword, Slot
from puzzles.solving import Outcome, Request


def prepare(instance: Crossword, request: Request, shortlist: str = "on") -> None:
    tables_by_length(instance.words)


def solve(instance: Crossword, request: Request, shortlist: str = "on") -> Outcome:
    tally = Tally(request)
    for tables, budget in stages(instance, request.seed, shortlist):
        model = _Model(instance, tables)
        with suppress(BudgetSpent):
            cpsat.collect(tally, model.booleans.model, model.decode, budget)
        if tally.full:
            break
    return tally.outcome()


def export(instance: Crossword, request: Request, suffix: str) -> bytes:
    cpsat.check_suffix(suffix)
    model = _Model(instance, candidates(instance))
    for variable, name in model.letters.legend():
        model.booleans.name(variable, name)
    return cpsat.export(model.booleans.model, suffix)


class _Model:
    def __init__(self, crossword: Crossword, tables: Tables) -> None:
        self.crossword, self.tables = crossword, tables
        self.booleans = cpsat.BooleanModel()
        self.letters = Letters(self.booleans, crossword, tables)
        self.words = {slot: self.booleans.variables(len(table)) for slot, table in tables.items()}
        """For each slot, the variable of each row of its table."""
        for slot in tables:
            self._letters_spell_the_word(slot)
        self._no_word_twice()

    def _letters_spell_the_word(self, slot: Slot) -> None:
        """Either a cell lacks a letter, or its slot holds one word with that letter there."""
        for cell, column in zip(slot.cells, self.tables[slot].T, strict=True):
            cases = {letter: [-holds] for letter, holds in self.letters.at[cell].items()}
            for letter, word in zip(column.tolist(), self.words[slot], strict=True):
                cases[letter].append(word)
            for literals in cases.values():
                self.booleans.exactly_one(literals)

    def _no_word_twice(self) -> None:
        uses = defaultdict(list)
        for slot, table in self.tables.items():
            for row, word in zip(table, self.words[slot], strict=True):
                uses[row.tobytes()].append(word)
        for variables in uses.values():
            if len(variables) > 1:
                self.booleans.at_most_one(variables)

    def decode(self, values: cpsat.Values) -> str:
        return self.crossword.answer(self.letters.entries(cpsat.TrueIn(values)))
