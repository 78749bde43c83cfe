"""Crosswords for SAT: a variable for each letter of each cell, and a word graph for each slot.

Few pairs of slots ever hold the same word, so a pair is made to differ only once a model has
repeated a word in it. A formula that is unsatisfiable without the other pairs is so with them.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, pairwise

from encoders import DEFAULT_ENGINE, sat
from encoders.cnf import Formula
from encoders.crossword.graph import word_graph
from encoders.crossword.letters import Letters
from encoders.crossword.stages import stages
from encoders.crossword.words import Table, Tables, candidates, tables_by_length
from encoders.tally import BudgetSpent, Tally
from puzzles.crossword.instance import Crossword, Slot
from puzzles.solving import Outcome, Request


def prepare(
    instance: Crossword, request: Request, engine: str = DEFAULT_ENGINE, shortlist: str = "on"
) -> None:
    tables_by_length(instance.words)


def solve(
    instance: Crossword, request: Request, engine: str = DEFAULT_ENGINE, shortlist: str = "on"
) -> Outcome:
    tally = Tally(request)
    for tables, budget in stages(instance, request.seed, shortlist):
        model = _Model(instance, tables)
        for known in tally.answers:
            model.not_this_fill(known)
        with sat.Search(model.formula, engine, budget=budget) as search:
            with suppress(BudgetSpent):
                tally.take(model.fills(search))
            tally.work += search.work
        if tally.full:
            break
    return sat.conclude(tally, model.formula, engine)


def export(instance: Crossword, request: Request, suffix: str) -> bytes:
    sat.check_suffix(suffix)
    model = _Model(instance, candidates(instance))
    for one, other in combinations(instance.slots, 2):
        if len(one.cells) == len(other.cells):
            model.slots_differ(one, other)
    heading = "Crossword. Each line below is VARIABLE rROWcCOLUMN=LETTER; the rest are auxiliary."
    return model.formula.export([heading, *(f"{it} {name}" for it, name in model.letters.legend())])


class _Model:
    def __init__(self, crossword: Crossword, tables: Tables) -> None:
        self.crossword = crossword
        self.formula = Formula()
        self.letters = Letters(self.formula, crossword, tables)
        for slot, table in tables.items():
            self._slot_holds_a_word(slot, table)

    def _slot_holds_a_word(self, slot: Slot, table: Table) -> None:
        """An edge in use needs its two nodes and its letter. A node in use needs an edge in and
        an edge out, and a letter needs an edge. The start is in use."""
        if not len(table):
            self.formula.clause([])
            return
        formula, graph = self.formula, word_graph(table)
        nodes, edges = formula.variables(graph.nodes), formula.variables(len(graph.edges))
        cells = [self.letters.at[cell] for cell in slot.cells]
        exits, entries = [[-node] for node in nodes], [[-node] for node in nodes]
        supports = {holds: [-holds] for letters in cells for holds in letters.values()}
        for edge, (source, position, letter, target) in zip(edges, graph.edges, strict=True):
            holds, unused = cells[position][letter], -edge
            formula.clauses += [unused, nodes[source]], [unused, holds], [unused, nodes[target]]
            exits[source].append(edge)
            entries[target].append(edge)
            supports[holds].append(edge)
        formula.clauses += [[nodes[-1]], *exits[1:], *entries[:-1], *supports.values()]

    def slots_differ(self, one: Slot, other: Slot) -> None:
        differs = self.formula.variables(len(one.cells))
        self.formula.clause(list(differs))
        for here, cell, other_cell in zip(differs, one.cells, other.cells, strict=True):
            letters, others = self.letters.at[cell], self.letters.at[other_cell]
            for letter in sorted(letters.keys() & others.keys()):
                self.formula.clause(sorted({-here, -letters[letter], -others[letter]}))

    def not_this_fill(self, answer: str) -> None:
        rows, cells = answer.split("\n"), self.letters.at.items()
        holds = [letters.get(ord(rows[row][column]), 0) for (row, column), letters in cells]
        if all(holds):  # or else these shortlists cannot spell it
            self.formula.clause([-variable for variable in holds])

    def fills(self, search: sat.Search) -> Iterator[str]:
        while (true := search.solve()) is not None:
            entries = self.letters.entries(true)
            if repeats := self._repeats(entries):
                for one, other in repeats:
                    self.slots_differ(one, other)
            else:
                yield (answer := self.crossword.answer(entries))
                self.not_this_fill(answer)

    def _repeats(self, entries: list[str]) -> list[tuple[Slot, Slot]]:
        holders = defaultdict(list)
        for slot, word in zip(self.crossword.slots, entries, strict=True):
            holders[word].append(slot)
        return [pair for slots in holders.values() for pair in pairwise(slots)]
