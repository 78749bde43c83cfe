import re
from itertools import islice
from string import ascii_uppercase

import pytest

from puzzles.crossword.instance import Crossword
from puzzles.crossword.lists import load_words
from puzzles.crossword.record import PUZZLE
from puzzles.solving import Outcome
from puzzles.source import Source


def gives_up(crossword, request):
    return Outcome("gave-up")


def cases(count=40, seed=0, **options):
    return {k.name: list(islice(k.cases, count)) for k in PUZZLE.hunt(options, seed, gives_up)}


def fills(crossword, repeats=False):
    slots = sorted(crossword.slots, key=lambda slot: sum(slot.cells[0]))

    def extend(chosen, letters):
        if len(chosen) == len(slots):
            yield crossword.answer([chosen[slots.index(slot)] for slot in crossword.slots])
            return
        slot = slots[len(chosen)]
        pairs = zip(slot.cells, slot.pattern, strict=True)
        pattern = "".join(letters.get(cell, given) for cell, given in pairs)
        for word in [pattern] if slot.given else crossword.words.of_length(len(pattern)):
            if (repeats or word not in chosen) and re.fullmatch(pattern, word):
                yield from extend(
                    [*chosen, word], letters | dict(zip(slot.cells, word, strict=True))
                )

    return extend([], {})


def count(crossword, repeats=False):
    return len(list(islice(fills(crossword, repeats), 3)))


@pytest.fixture(scope="module")
def hunted():
    return cases()


def test_cases_are_small_and_survive_their_text_form(hunted):
    for crossword in (case for kind in hunted.values() for case in kind):
        assert max(len(crossword.rows), len(crossword.rows[0])) <= 5
        assert 0 < len(crossword.words) <= 30
        assert set(crossword.words.alphabet) <= set(ascii_uppercase)
        (case,) = PUZZLE.read(Source.from_text(PUZZLE.write(crossword, {})), {})
        assert case.instance == crossword


def test_the_checker_and_the_certificates_agree_with_brute_force(hunted):
    for crossword in (case for kind in hunted.values() for case in kind):
        if fill := next(fills(crossword), None):
            assert PUZZLE.check(crossword, fill).fault is None
            assert PUZZLE.certificate(crossword, False) is None
        elif fill := next(fills(crossword, repeats=True), None):
            assert "twice" in PUZZLE.check(crossword, fill).fault


def has_lone_cell(crossword):
    covered = {cell for slot in crossword.slots for cell in slot.cells}
    return len(covered) < "".join(crossword.rows).count(".")


@pytest.mark.parametrize(
    ("kind", "has_its_point"),
    [
        ("just enough words", lambda c: count(c) > 0 and len(c.words) == len(c.slots)),
        ("one word short", lambda c: count(c) == 0),
        ("two fills", lambda c: count(c) >= 2),
        ("a fill only by repeating a word", lambda c: count(c) == 0 < count(c, repeats=True)),
        ("given letters", lambda c: "".join(c.rows).strip(".#")),
        ("slots given whole", lambda c: any(s.given and s.pattern not in c.words for s in c.slots)),
        ("not square", lambda c: len(c.rows) != len(c.rows[0])),
        ("a cell in no slot", has_lone_cell),
    ],
)
def test_most_cases_are_what_their_kind_says(hunted, kind, has_its_point):
    assert sum(bool(has_its_point(case)) for case in hunted[kind]) > len(hunted[kind]) / 2


def test_the_seed_decides():
    assert cases(3, seed=1) == cases(3, seed=1) != cases(3, seed=2)


@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 4), (7, 6)])
def test_options_widen_the_hunt(height, width):
    found = [c for kind in cases(30, size=f"{height}x{width}", words="el").values() for c in kind]
    assert max((len(c.rows), len(c.rows[0])) for c in found) == (height, width)
    assert {letter for c in found for letter in c.words.alphabet} <= set(load_words("el").alphabet)


def test_every_variant_is_simpler(hunted):
    for crossword in (kind[-1] for kind in hunted.values()):
        for shrinker in PUZZLE.shrinkers({}):
            variants = list(shrinker(crossword, next(fills(crossword), None)))
            assert variants
            assert all(PUZZLE.measure(other) < PUZZLE.measure(crossword) for other in variants)


def test_shrinking_gets_from_a_shipped_list_to_one_word():
    def fails(crossword):
        return "CAT" in crossword.words and any(len(s.cells) == 3 for s in crossword.slots)

    crossword = Crossword(("A..#", "....", "#..."), load_words("en"))
    shrinker = PUZZLE.shrinkers({})[0]
    while simpler := next(filter(fails, shrinker(crossword, None)), None):
        crossword = simpler
    assert ("".join(crossword.rows), list(crossword.words.scores)) == ("...", ["CAT"])
