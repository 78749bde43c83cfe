"""The crossword's record."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from puzzles.crossword import checker, drawing, generator, hunt, plain, reader, shrink
from puzzles.crossword.certificate import refute
from puzzles.crossword.instance import BLOCK, Crossword, check_size, find_slots
from puzzles.crossword.letters import LANGUAGES, language_code
from puzzles.crossword.lists import default_list, load_words, restore_words
from puzzles.crossword.outside.dialect import CrosswordDialect
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError, option
from puzzles.record import (
    Case,
    Certificate,
    Checked,
    Kind,
    Option,
    Options,
    Oracle,
    Puzzle,
    Shrinker,
    parse_size,
    stream,
)
from puzzles.solving import Cell
from puzzles.source import Source

DEFAULT_SIZE = (12, 12)


def _words(options: Options) -> WordList | None:
    if "words" not in options:
        return None
    return load_words(options["words"], options.get("encoding"), _language(options))


def _language(options: Options) -> str | None:
    return language_code(options.get("language"))


def _size(options: Options) -> tuple[int, int] | None:
    if "size" not in options:
        return None
    size = parse_size(options["size"])
    check_size(*size)
    return size


class CrosswordPuzzle(Puzzle[Crossword]):
    name = "crossword"
    question = "any"
    default_count = 3
    dialect = CrosswordDialect()
    footnote = "Solvers take any fill. For common words and clues to print, use `compare make`."
    options = (
        Option(
            "words",
            "the word list: el (the default), el-large, en or a file",
            ("read", "generate", "hunt"),
            "LIST",
        ),
        Option(
            "language",
            f"whose capitals and accents your words take: {', '.join(LANGUAGES)}",
            ("read", "generate", "hunt"),
            "CODE",
        ),
        Option(
            "blocks", "the share of cells that are blocks (default 1/6)", ("generate",), "SHARE"
        ),
        Option(
            "longest", "keep a slot of at least N cells (default 8 at 12x12)", ("generate",), "N"
        ),
        Option("raw", "place the blocks purely at random", ("generate",)),
    )

    def read(self, source: Source, options: Options) -> Iterator[Case[Crossword]]:
        size = _size(options)
        for case in reader.read_crosswords(source, _words(options), _language(options)):
            height, width = len(case.instance.rows), len(case.instance.rows[0])
            if size not in (None, (height, width)):
                raise InputError(f"this grid is {height}x{width}, not {options['size']}", case.name)
            yield case

    def text(self, instance: Crossword) -> str:
        return "\n".join(instance.rows)

    def restore(self, text: str, resource: Any) -> Crossword:
        if not isinstance(resource, WordList):
            raise InputError("a crossword needs its word list")
        return Crossword(reader.restore_rows(text), resource)

    def resource(self, instance: Crossword) -> WordList:
        return instance.words

    def load_resource(self, stored: Mapping[str, Any]) -> WordList:
        return restore_words(stored)

    def write(self, instance: Crossword, options: Options) -> str:
        words = instance.words
        lines = [word for length in words.lengths for word in words.of_length(length)]
        return "\n".join([*instance.rows, "", *(lines or [reader.NO_WORDS])])

    def check(self, instance: Crossword, answer: str) -> Checked:
        return checker.check(instance, answer)

    def certificate(self, instance: Crossword, exhaustive: bool) -> Certificate | None:
        return refute(instance)

    def check_tree(self, instance: Crossword, steps: Iterable[str], solutions: int) -> str | None:
        from puzzles.crossword.tree.check import check_tree

        return check_tree(instance, steps, solutions)

    def generate(
        self, options: Options, seed: int, count: int, oracle: Oracle[Crossword]
    ) -> Iterator[Case[Crossword]]:
        height, width = _size(options) or DEFAULT_SIZE
        words = _words(options) or default_list(_language(options))
        share = generator.parse_share(options.get("blocks", generator.DEFAULT_SHARE))
        longest = generator.parse_longest(options["longest"]) if "longest" in options else None
        if options.get("raw") and longest is not None:
            cause = " places blocks purely at random, so it cannot keep "
            raise InputError(option("raw") + cause + option("longest"))
        for number in range(1, count + 1):
            random = stream(seed, "crossword", number)
            if options.get("raw"):
                rows, note = generator.raw_grid(height, width, share, random)
            else:
                rows, note = generator.design_grid(height, width, share, words, random, longest)
            yield Case(f"{height}x{width} #{number}", Crossword(rows, words), note)

    def hunt(self, options: Options, seed: int, oracle: Oracle[Crossword]) -> list[Kind[Crossword]]:
        return hunt.kinds(_size(options), _words(options), seed, oracle)

    def givens_clash(self, instance: Crossword) -> bool:
        return plain.givens_clash(instance)

    def is_easy(self, instance: Crossword, steps: int) -> bool:
        return plain.is_easy(instance, steps)

    def shrinkers(self, options: Options) -> Sequence[Shrinker[Crossword]]:
        return (shrink.words_first, shrink.grid_first)

    def measure(self, instance: Crossword) -> int:
        cells = "".join(instance.rows)
        white = len(cells) - cells.count(BLOCK)
        return len(cells) + white + sum(map(str.isalpha, cells)) + 3 * len(instance.words)

    def score(self, instance: Crossword, answer: str) -> float:
        slots = find_slots(tuple(answer.splitlines()))
        return sum(instance.words.scores.get(slot.pattern, 0) for slot in slots)

    def draw(
        self, instance: Crossword, answer: str | None = None, marks: Sequence[Cell] = ()
    ) -> str:
        return drawing.draw(instance.rows, answer, marks, instance.words)


PUZZLE = CrosswordPuzzle()
