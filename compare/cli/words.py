"""Look words up by pattern or regular expression, the best first."""

import argparse
import re
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from compare.cli import options
from compare.cli.listings import add_word_options, read_listings, typed_words
from compare.cli.terminal import show, tell
from compare.harness.results.model import Exit
from compare.make.words.clues import shipped_clues
from compare.make.words.language import offensive
from compare.make.words.pool import Limits, gather
from puzzles.crossword.letters import fold
from puzzles.crossword.shipped import DEFAULT_LIST
from puzzles.errors import InputError, excerpt

_WILDCARDS = {"?": ".", "_": ".", "…": "...", "*": ".*"}


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    add = parser.add_argument
    add(
        "pattern",
        metavar="PATTERN",
        help="such as 'Λ...Σ' or 'c?t*', where . ? _ are one letter and * any; "
        "with .* or any other sign, a regular expression for the whole word",
    )
    add("--regex", action="store_true", help="a regular expression, whatever it looks like")
    add("-n", type=options.positive, help="only the best N")
    add("--long", action="store_true", help="with each word's score and clue")
    add_word_options(parser)
    options.add(parser, "--timeout", "--encoding", timeout="for the search (default 60)")


def compile_pattern(text: str, regex: bool) -> re.Pattern[str]:
    if not regex and ".*" not in text and re.fullmatch(r"[\w.?*…]+", fold(text)):
        plain = re.sub(r"\*+", "*", fold(text))
        return re.compile("".join(_WILDCARDS.get(sign, sign) for sign in plain))
    # Escapes and group syntax keep their case: \w is not \W.
    folded = re.sub(r"(\\.|\(\?[a-zP]+)|[^\\(]+", lambda part: part[1] or fold(part[0]), text)
    try:
        return re.compile(folded)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"{excerpt(text)} is not a regular expression: {error}") from None


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Only a signal interrupts a regular expression that backtracks without end."""

    def ring(*_: object) -> None:
        raise TimeoutError

    before = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, min(max(seconds, 0.001), 1e6))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def execute(args: argparse.Namespace) -> Exit:
    pattern = compile_pattern(args.pattern, args.regex)
    letters = re.sub(r"\\.|\(\?[a-zP]+(<\w+>|=\w+)?|A-Z|[\W\d_]", "", pattern.pattern)
    default = "en" if letters.isascii() and letters else DEFAULT_LIST
    lists = read_listings(args.words or [default], args.encoding)
    pool = gather(lists, read_listings(args.clues, args.encoding), Limits())
    pool.check_alphabet([letters], "the pattern")
    scores = pool.listed.scores
    try:
        with _alarm(60 if args.timeout is None else args.timeout):
            found = list(filter(pattern.fullmatch, scores))
    except TimeoutError:
        tell("time ran out before every word was tried; simplify the pattern or raise --timeout")
        return Exit.UNDECIDED
    if args.min_score is not None:
        found = [word for word in found if scores[word] >= args.min_score]
    excluded = set(typed_words(args.exclude, "exclude", args.encoding)[0])
    banned = offensive(None if args.allow_offensive else pool.language)
    found = [word for word in found if word not in excluded]
    kept = sorted((word for word in found if not banned(word)), key=lambda w: (-scores[w], w))
    clues = {**shipped_clues(pool.language), **pool.own_clues} if args.long else {}
    for word in kept[: args.n]:
        show(f"{word}\t{scores[word]}\t{clues.get(word, '')}".rstrip() if args.long else word)
    hidden = len(found) - len(kept)
    tell(
        f"{len(kept):,} {'word' if len(kept) == 1 else 'words'} in {pool.listed.name}"
        + f", and {hidden:,} more with --allow-offensive" * bool(hidden)
    )
    return Exit.OK
