"""The command record."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from puzzles.captions import after_label, denies
from puzzles.command import checker, generator, hunt, lexicon_file
from puzzles.command.certificate import obstacle
from puzzles.command.instance import Sentence
from puzzles.command.lexicon import Lexicon
from puzzles.errors import InputError
from puzzles.reading.formats import TEXT, recognised
from puzzles.reading.lines import at_least_one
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
    Stage,
)
from puzzles.solving import Cell
from puzzles.source import SEPARATOR, Source

_STAGES: tuple[Stage, ...] = ("read", "generate", "hunt")


def _lexicon(options: Options) -> Lexicon:
    if options.get("size"):
        raise InputError("a command has no size")
    return lexicon_file.load(
        options.get("lexicon"),
        skip_unknown=bool(options.get("skip_unknown")),
        encoding=options.get("encoding"),
    )


def _sentences(source: Source, options: Options) -> Iterator[Case[Sentence]]:
    lexicon = _lexicon(options)
    for number, line in recognised(source, "sentences", (TEXT,))[1].lines():
        text = " ".join(line.split())
        if text not in ("", SEPARATOR) and not text.startswith("#"):
            try:
                sentence = Sentence(text, lexicon)
            except InputError as error:
                raise error.within(source.place(number)) from None
            yield Case(source.place(number), sentence)


class CommandPuzzle(Puzzle[Sentence]):
    name = "command"
    question = "all"
    default_count = 20
    one_line = True
    options = (
        Option("lexicon", "a game's verbs and nouns, in place of the default", _STAGES, "FILE"),
        Option("skip-unknown", "pass over words that are not in the lexicon", _STAGES),
    )

    def read(self, source: Source, options: Options) -> Iterator[Case[Sentence]]:
        return at_least_one(_sentences(source, options), "sentence", source)

    def text(self, instance: Sentence) -> str:
        return instance.text

    def restore(self, text: str, resource: Lexicon | None) -> Sentence:
        return Sentence(text, resource or lexicon_file.load())

    def resource(self, instance: Sentence) -> Lexicon:
        return instance.lexicon

    def load_resource(self, stored: Mapping[str, Any]) -> Lexicon:
        return lexicon_file.from_stored(stored)

    def answer_in(self, instance: Sentence, output: str) -> str | None:
        lines = (after_label(line).strip() for line in output.splitlines())
        answer = "\n".join(filter(None, lines))
        return None if "\n" not in answer and denies(answer) else answer

    def check(self, instance: Sentence, answer: str) -> Checked:
        return checker.check(instance, answer)

    def certificate(self, instance: Sentence, exhaustive: bool) -> Certificate | None:
        reason = obstacle(instance)
        return Certificate(False, reason) if reason else None

    def generate(
        self, options: Options, seed: int, count: int, oracle: Oracle[Sentence]
    ) -> Iterator[Case[Sentence]]:
        return generator.generate(_lexicon(options), seed, count)

    def hunt(self, options: Options, seed: int, oracle: Oracle[Sentence]) -> list[Kind[Sentence]]:
        return hunt.hunt(_lexicon(options), seed)

    def shrinkers(self, options: Options) -> Sequence[Shrinker[Sentence]]:
        return (hunt.fewer_words,)

    def measure(self, instance: Sentence) -> int:
        return hunt.measure(instance)

    def draw(
        self, instance: Sentence, answer: str | None = None, marks: Sequence[Cell] = ()
    ) -> str:
        lines = [f"«{instance.text}»", *(f"  {line}" for line in (answer or "").splitlines())]
        return "\n".join("".join(c if c.isprintable() else "�" for c in line) for line in lines)


PUZZLE = CommandPuzzle()
