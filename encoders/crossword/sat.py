"""Crosswords for SAT: a variable for each letter of each cell, and a word graph for each slot."""

from functools import lru_cache

from encoders import DEFAULT_ENGINE, sat
from encoders.booleans import Assignment
from encoders.cnf import Formula
from encoders.crossword.graph import Graph, word_graph
from encoders.crossword.words import fitting, rivals
from puzzles.crossword.instance import EMPTY, Crossword, Slot
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Outcome, Request


def prepare(instance: Crossword, request: Request, engine: str = DEFAULT_ENGINE) -> None:
    for slot in instance.slots:
        _graph(instance.words, slot.pattern)


def solve(instance: Crossword, request: Request, engine: str = DEFAULT_ENGINE) -> Outcome:
    model = _Model(instance)
    own = [variable for letters in model.holds.values() for variable in letters.values()]
    return sat.answer(model.formula, own, model.decode, request, engine)


@lru_cache(256)
def _graph(words: WordList, pattern: str) -> Graph | None:
    candidates = fitting(words, pattern)
    return word_graph(candidates) if candidates else None


class _Model:
    def __init__(self, crossword: Crossword) -> None:
        self.crossword = crossword
        self.formula = formula = Formula()
        alphabet = crossword.words.alphabet
        givens = {
            cell: given
            for slot in crossword.slots
            for cell, given in zip(slot.cells, slot.pattern, strict=True)
        }
        self.holds = {
            cell: {it: formula.variable() for it in (alphabet if given == EMPTY else given)}
            for cell, given in givens.items()
        }
        for letters in self.holds.values():
            formula.exactly_one(list(letters.values()))
        for slot in crossword.slots:
            self._slot_holds_a_word(slot)
        for one, other in rivals(crossword):
            self._slots_differ(one, other)

    def _slot_holds_a_word(self, slot: Slot) -> None:
        formula, graph = self.formula, _graph(self.crossword.words, slot.pattern)
        if graph is None:
            formula.clause([])
            return
        nodes = formula.variables(graph.nodes)
        cells = [self.holds[cell] for cell in slot.cells]
        exits, entries = [[-node] for node in nodes], [[-node] for node in nodes]
        supports = {it: [-it] for letters in cells for it in letters.values()}
        for source, position, letter, target in graph.edges:
            edge, holds = formula.variable(), cells[position][letter]
            formula.clauses += [-edge, nodes[source]], [-edge, holds], [-edge, nodes[target]]
            exits[source].append(edge)
            entries[target].append(edge)
            supports[holds].append(edge)
        formula.clauses += [[nodes[-1]], *exits[1:], *entries[:-1], *supports.values()]

    def _slots_differ(self, one: Slot, other: Slot) -> None:
        differs = self.formula.variables(len(one.cells))
        self.formula.clause(list(differs))
        for here, first, second in zip(differs, one.cells, other.cells, strict=True):
            for letter, holds in self.holds[first].items():
                if letter in self.holds[second]:
                    self.formula.clause(sorted({-here, -holds, -self.holds[second][letter]}))

    def decode(self, true: Assignment) -> str:
        grid = {
            cell: letter
            for cell, letters in self.holds.items()
            for letter, holds in letters.items()
            if holds in true
        }
        slots = self.crossword.slots
        return self.crossword.answer(["".join(grid[cell] for cell in it.cells) for it in slots])
