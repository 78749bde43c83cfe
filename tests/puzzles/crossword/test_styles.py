"""Each style's rules, stated here afresh on the rows of text."""

import re
from random import Random

import pytest

from puzzles.crossword.shipped import shipped_list
from puzzles.crossword.styles import STYLES, broken_rule
from solvers.crossword.construct.draft import Draft

DENSE = [name for name in STYLES if name != "freeform"]


def columns(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


def runs(rows):
    return [run for line in [*rows, *columns(rows)] for run in re.findall("[^#]+", line)]


def whites(rows):
    return {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"}


def connected(rows):
    left = whites(rows)
    waiting = [left.pop()]
    for r, c in waiting:
        found = left & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        left -= found
        waiting += found
    return not left


def classic(rows):
    last = (len(rows) - 1, len(rows[0]) - 1)
    return whites(rows) == {(last[0] - r, last[1] - c) for r, c in whites(rows)}


def american(rows):
    return classic(rows) and min(map(len, runs(rows))) >= 3


def british(rows):
    lattice = all(set(row[1::2]) == {"#"} for row in rows[1::2])
    return classic(rows) and lattice and 2 not in map(len, runs(rows))


def japanese(rows):
    corners = rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]
    return classic(rows) and "#" not in corners and "##" not in " ".join([*rows, *columns(rows)])


def scandinavian(rows):
    """A word that starts at the edge has a block beside its start; any other follows one."""
    return all(
        at > 0 and lines[at - 1][0] == "#"
        for lines in (rows, columns(rows))
        for at, line in enumerate(lines)
        if "#" not in line[:2]
    )


def drafted(name, size, seed, theme=()):
    draft = Draft(STYLES[name], size, shipped_list("en"), Random(seed), lambda: None)
    assert all(map(draft.place, theme))
    draft.scatter(None)
    draft.climb(0.6)
    return draft.rows


@pytest.mark.parametrize("size", [(5, 5), (7, 11), (10, 8), (13, 13)])
@pytest.mark.parametrize("name", DENSE)
def test_a_new_grid_keeps_the_rules_of_its_style(name, size):
    size = tuple(side | 1 for side in size) if name == "british" else size
    for seed in range(2):
        rows = drafted(name, size, seed)
        assert (len(rows), len(rows[0])) == size
        assert globals()[name](rows)
        assert connected(rows)
        assert broken_rule(STYLES[name], rows) is None


@pytest.mark.parametrize("name", DENSE)
def test_theme_words_get_whole_slots_within_the_rules(name):
    theme = ("TELESCOPE", "GALAXY", "COMET")
    rows = drafted(name, (11, 11), 0, theme)
    assert set(theme) <= set(runs(rows))
    assert globals()[name](rows)


@pytest.mark.parametrize(
    ("name", "grid", "demand"),
    [
        ("classic", "#.. ... ...", "symmetric"),
        ("classic", "... ### ...", "connected"),
        ("american", "... .#. ...", "two words"),
        ("american", "#.. ... ..#", "three letters"),
        ("british", "... ... ...", "lattice"),
        ("japanese", "#.. ... ..#", "corners"),
        ("japanese", ".... .##. ....", "share a side"),
        ("scandinavian", "... ... ...", "for its clue"),
    ],
)
def test_a_broken_rule_is_named(name, grid, demand):
    assert demand in broken_rule(STYLES[name], tuple(grid.split()))
