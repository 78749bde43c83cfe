"""Small crosswords, and their fills found in the plainest way."""

import itertools
import random
from collections import defaultdict
from operator import add

from puzzles.crossword.instance import Crossword
from puzzles.crossword.wordlist import WordList

WIDE_ALPHABET = [chr(0x4E00 + rank) for rank in range(1100)]


def fills_of(instance, slots):
    def extend(entries, letters):
        if len(entries) == len(slots):
            yield entries
            return
        slot = slots[len(entries)]
        for word in [slot.pattern] if slot.given else instance.words.of_length(len(slot.cells)):
            written = dict(zip(slot.cells, word, strict=True))
            if word not in entries and all(letters.get(c, x) == x for c, x in written.items()):
                yield from extend([*entries, word], letters | written)

    rows = enumerate(instance.rows)
    return extend([], {(r, c): x for r, row in rows for c, x in enumerate(row) if x != "."})


def all_fills(instance):
    """From the top left corner, so that words soon have to cross."""
    slots = sorted(instance.slots, key=lambda slot: sum(slot.cells[0]))
    fills = (dict(zip(slots, entries, strict=True)) for entries in fills_of(instance, slots))
    return sorted(instance.answer([fill[slot] for slot in instance.slots]) for fill in fills)


def random_words(seed, length, count):
    words = list(map("".join, itertools.product("ABCDEFGH", repeat=length)))
    return WordList.of(random.Random(seed).sample(words, count))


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


def count_squares(words):
    """Row by row, for blank square grids."""
    side = len(words[0])
    following = defaultdict(set)
    for word, at in itertools.product(words, range(side)):
        following[word[:at]].add(word[at])

    def extend(rows, columns):
        if len(rows) == side:
            return int(len({*rows, *columns}) == 2 * side)
        starts = [""]
        for column in columns:
            starts = [it + x for it in starts for x in following[it] & following[column]]
        return sum(extend([*rows, row], list(map(add, columns, row))) for row in starts)

    return extend([], [""] * side)
