"""Look words up by pattern, or for a slot of a grid, the best first."""

import argparse
import re
import signal
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from compare.cli import options
from compare.cli.listings import add_word_options, listed_words, read_listings
from compare.cli.terminal import show, tell
from compare.harness.results.model import Exit
from compare.make.editing import slot_candidates
from compare.make.inputs import default_lists, read_grid, typed_words
from compare.make.manuscript import Manuscript
from compare.make.puzzle import numbered
from compare.make.words.candidates import Candidate
from compare.make.words.language import offensive
from compare.make.words.limits import Limits
from compare.make.words.pool import gather, some
from puzzles.crossword.letters import fold, language_code
from puzzles.crossword.wordfile import WordFile
from puzzles.errors import InputError, excerpt
from puzzles.solving import Cell
from puzzles.source import Source
from puzzles.wording import plural

_SLOT = re.compile(r"(?:([0-9]{1,3}) *, *)?([0-9]{1,5})[ -]*(a|d|across|down)", re.IGNORECASE)
_WILDCARDS = {"?": ".", "_": ".", "…": "...", "*": ".*"}


def configure(parser: argparse.ArgumentParser, words: Sequence[str]) -> None:
    add = parser.add_argument
    add(
        "pattern",
        nargs="?",
        metavar="PATTERN",
        help="such as 'Λ...Σ' or 'c?t*', where . ? _ are one letter and * any; "
        "with .* or any other sign, a regular expression for the whole word",
    )
    add("--regex", action="store_true", help="a regular expression, whatever it looks like")
    add("-n", type=options.positive, help="only the best N")
    add("--long", action="store_true", help="with each word's score and clue")
    add("--grid", metavar="FILE", help="with --slot: only words that leave every crossing a word")
    add("--slot", help="such as 14a or '3 down', or ROW,COLUMN of any of its cells: '2,5 across'")
    add("--left-out", action="store_true", help="list the entries of --words that are not read")
    add_word_options(parser)
    options.add(parser, "--timeout", "--encoding", timeout="for the search (default 60)")


def compile_pattern(text: str, regex: bool, language: str | None) -> re.Pattern[str]:
    if not regex and ".*" not in text and re.fullmatch(r"[\w.?*…]+", fold(text, language)):
        plain = re.sub(r"\*+", "*", fold(text, language))
        return re.compile("".join(_WILDCARDS.get(sign, sign) for sign in plain))
    # Escapes and group syntax keep their case: \w is not \W.
    folded = re.sub(
        r"(\\.|\(\?[a-zP]+)|[^\\(]+", lambda part: part[1] or fold(part[0], language), text
    )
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
    args.language = language_code(args.language)
    if (args.grid is None) != (args.slot is None):
        raise InputError("--grid and --slot go together")
    if args.left_out:
        return _show_left_out(args)
    if args.pattern is None and args.grid is None:
        raise InputError("give a PATTERN, or --grid FILE and --slot SLOT")
    pattern = compile_pattern(args.pattern or "*", args.regex, args.language)
    lists = read_listings(args.words, args)
    find = _for_slot if args.grid else _by_pattern
    try:
        found, summary = find(args, pattern, lists)
    except TimeoutError:
        tell("time ran out before every word was tried; simplify the pattern or raise --timeout")
        return Exit.UNDECIDED
    for word, score, clue in found[: args.n]:
        show(f"{word}\t{score}\t{clue or ''}".rstrip() if args.long else word)
    tell(f"{len(found):,} {'word' if len(found) == 1 else 'words'} {summary}")
    return Exit.OK


def _matching(pattern: re.Pattern[str], words: Iterable[str], timeout: float | None) -> list[str]:
    with _alarm(60 if timeout is None else timeout):
        return list(filter(pattern.fullmatch, words))


def _by_pattern(
    args: argparse.Namespace, pattern: re.Pattern[str], lists: list[WordFile]
) -> tuple[list[Candidate], str]:
    letters = re.sub(r"\\.|\(\?[a-zP]+(<\w+>|=\w+)?|A-Z|[\W\d_]", "", pattern.pattern)
    lists = lists or default_lists(
        args.language or ("en" if letters.isascii() and letters else None)
    )
    pool = gather(lists, read_listings(args.clues, args), Limits(), args.language)
    pool.check_alphabet([letters], "the pattern")
    scores, least = pool.listed.scores, args.min_score
    excluded = typed_words(listed_words(args.exclude, args)[0], "exclude", args.language).words
    found = [
        word
        for word in _matching(pattern, scores, args.timeout)
        if word not in excluded and (least is None or scores[word] >= least)
    ]
    banned = offensive(None if args.allow_offensive else pool.language)
    kept = sorted((word for word in found if not banned(word)), key=lambda w: (-scores[w], w))
    clues = pool.clues if args.long else {}
    hidden = len(found) - len(kept)
    summary = f"in {pool.listed.name}" + f", and {hidden:,} more with --allow-offensive" * bool(
        hidden
    )
    return [Candidate(word, scores[word], clues.get(word)) for word in kept], summary


def _for_slot(
    args: argparse.Namespace, pattern: re.Pattern[str], lists: list[WordFile]
) -> tuple[list[Candidate], str]:
    source = Source.from_path(args.grid, args.encoding)
    grid, lists = read_grid(source, lists, args.language, keep=True)
    cell, across = _slot_named(args.slot, grid)
    fitting = slot_candidates(
        grid,
        cell,
        across,
        words=lists,
        clues=read_listings(args.clues, args),
        exclude=listed_words(args.exclude, args)[0],
        min_score=args.min_score,
        allow_offensive=args.allow_offensive,
        language=args.language,
    )
    by_word = {candidate.word: candidate for candidate in fitting}
    found = [by_word[word] for word in _matching(pattern, by_word, args.timeout)]
    return found, f"for {args.slot}, with a word left for every crossing"


def _slot_named(text: str, grid: Manuscript) -> tuple[Cell, bool]:
    """One of its cells, and whether it runs across."""
    if not (match := _SLOT.fullmatch(text.strip())):
        raise InputError(f"--slot is such as 14a, '3 down' or '2,5 across', not {excerpt(text)}")
    number, across = int(match[2]), match[3][0] in "aA"
    if match[1]:
        return (int(match[1]) - 1, number - 1), across
    entries = [entry for entry in numbered(grid).entries if entry.across == across]
    for entry in entries:
        if entry.number == number:
            return entry.cells[0], across
    others = some([entry.label for entry in entries]) or "none in that direction"
    raise InputError(f"the grid has no slot {text}; it has {others}")


def _show_left_out(args: argparse.Namespace) -> Exit:
    if not args.words:
        raise InputError("--left-out needs a file, given with --words")
    for name, file in zip(args.words, read_listings(args.words, args), strict=True):
        for line, text, reason in file.left_out:
            show(f"{name}:{line}\t{text}\t{reason}")
        tell(f"{plural(len(file.left_out), 'entry', 'entries')} of {name} left out")
    return Exit.OK
