import random

from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList
from puzzles.solving import Request
from solvers.crossword.fast.solver import solve

WIDE_ALPHABET = [chr(0x4E00 + rank) for rank in range(1100)]


def all_fills(instance):
    def extend(entries, letters):
        if len(entries) == len(instance.slots):
            yield instance.answer(entries)
            return
        slot = instance.slots[len(entries)]
        for word in [slot.pattern] if slot.given else instance.words.of_length(len(slot.cells)):
            written = dict(zip(slot.cells, word, strict=True))
            if word not in entries and all(letters.get(c, x) == x for c, x in written.items()):
                yield from extend([*entries, word], letters | written)

    rows = enumerate(instance.rows)
    givens = {(r, c): x for r, row in rows for c, x in enumerate(row) if x != "."}
    return sorted(extend([], givens))


def small_instance(seed):
    rng = random.Random(seed)
    padding = WIDE_ALPHABET[: rng.choice([0, 0, 0, 33, 70, 1100])]
    letters = rng.sample(padding or "ABCD", rng.randint(2, 4))
    height, width = rng.choice([(1, 5), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (2, 10)])
    symbols = rng.choices([".", "#", *letters, "Z"], [40, 10, *[1] * len(letters), 0.3], k=20)
    rows = tuple("".join(symbols[row * width :][:width]) for row in range(height))
    words = [
        "".join(rng.choices(letters, k=length))
        for length in range(2, max(height, width) + 1)
        for _ in range(rng.randint(0, 14 if width < 10 else 6))
    ]
    return Crossword(rows, WordList.of(words + padding))


def check_against_brute_force(seed):
    instance, found = small_instance(seed), []
    expected = all_fills(instance)
    outcome = solve(instance, Request(seed=seed, limit=10**9, emit=found.append))
    assert sorted(found) == expected, seed
    assert outcome.count == len(expected)
    assert outcome.status == ("solved" if expected else "unsolvable")
    return bool(expected)


def test_finds_exactly_the_fills_that_brute_force_does():
    solvable = sum(map(check_against_brute_force, range(400)))
    assert 100 < solvable < 300
