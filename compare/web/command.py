"""The commands tab's actions."""

from typing import Annotated

from compare import api
from compare.commands import Parser, Reading
from compare.web import actions
from compare.web.fields import Request, Seed, Timeout, text
from compare.web.tasks import Json, Task, Work, ready
from puzzles.command import lexicon_file
from puzzles.command.record import PUZZLE

MOST_READINGS = 20
LONGEST_SENTENCE = 5_000


class Sentence(Request):
    sentence: Annotated[str, text(LONGEST_SENTENCE)]


class Compare(Sentence):
    timeout: Timeout = actions.DEFAULT_TIMEOUT


class Generate(Request):
    seed: Seed = 0


def choices() -> Json:
    return {}


def _sentence(request: Sentence) -> str:
    line = " ".join(request.sentence.split())
    return actions.read_one(lambda source: PUZZLE.read(source, {}), "sentence", line).text


def _describe(reading: Reading) -> Json:
    commands = [
        [{"typed": word.typed, "base": word.base, "role": role} for word, role in command.words()]
        for command in reading.commands
    ]
    return {"text": reading.text, "commands": commands}


def generate(request: Generate) -> Work:
    (sentence,) = api.generate("command", seed=request.seed)
    return ready({"sentence": sentence})


def words(request: Request) -> Work:
    forms = lexicon_file.load().forms
    return ready({part: sorted(forms[part]) for part in ("verb", "noun", "adjective")})


def parse(request: Sentence) -> Work:
    sentence = _sentence(request)

    def work(task: Task) -> Json:
        parsed = Parser().parse(sentence)
        return {
            "count": len(parsed.readings),
            "readings": [_describe(reading) for reading in parsed.readings[:MOST_READINGS]],
            "reason": parsed.reason,
        }

    return work


def compare(request: Compare) -> Work:
    return actions.comparison("command", _sentence(request), request.timeout)


def warm(task: Task) -> None:
    Parser().parse("возьми меч")


ACTIONS = (generate, words, parse, compare)
