"""Count the Greek words that fills reach for, and that el-written.tsv has no clue for.

python -m scripts.clues.wanted --fills 300 > wanted.txt
"""

import argparse
import sys
from collections import Counter
from contextlib import suppress
from itertools import cycle

from compare.make.api import NoFill, make_crossword
from compare.make.words.clues import written_lemmas
from puzzles.crossword.shipped import KNOWN_SCORE, shipped_list
from puzzles.crossword.wordfile import WordFile
from puzzles.crossword.wordlist import WordList

GRIDS = (
    *[("classic", "12x12")] * 3,
    ("classic", "15x15"),
    ("british", "13x13"),
    ("japanese", "11x11"),
    ("scandinavian", "13x10"),
)
HEAD_START = 25
"""Points of score for a written word. `make` gives it far more, which hides what else would fit."""


def count_words(seeds: range) -> Counter[str]:
    written = written_lemmas("el")
    scores = {
        word: score + HEAD_START * (word in written)
        for word, score in shipped_list("el").scores.items()
        if score >= KNOWN_SCORE or word in written
    }
    words = WordFile(WordList(scores), {})
    used: Counter[str] = Counter()
    for seed, (style, size) in zip(seeds, cycle(GRIDS)):
        with suppress(NoFill):
            puzzle = make_crossword(
                size, style=style, words=words, prefer_clued=False, seed=seed, effort=1
            )
            used.update(entry.word for entry in puzzle.entries)
    return used


def main() -> None:
    parser = argparse.ArgumentParser(description="List the Greek words that most need a clue.")
    parser.add_argument("--fills", type=int, default=300, help="how many grids to fill")
    parser.add_argument("--seed", type=int, default=0, help="that of the first grid")
    args = parser.parse_args()

    used = count_words(range(args.seed, args.seed + args.fills))
    wanted = Counter({word: n for word, n in used.items() if word not in written_lemmas("el")})
    entries, lacking = (Counter(map(len, words.elements())) for words in (used, wanted))
    for length in sorted(entries):
        print(f"{length} letters: {lacking[length]} of {entries[length]} lack one", file=sys.stderr)
    for word, times in wanted.most_common():
        print(f"{word}\t{times}")


if __name__ == "__main__":
    main()
