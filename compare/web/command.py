"""The commands tab's actions."""

from compare import api
from compare.commands import Parser, Reading
from compare.web import actions
from compare.web.form import Form
from compare.web.jobs import Job, Json, Work, ready
from puzzles.command import lexicon_file
from puzzles.command.record import PUZZLE

MOST_READINGS = 20
LONGEST_SENTENCE = 5_000


def choices() -> Json:
    return {}


def _sentence(form: Form) -> str:
    text = " ".join(form.text("sentence", longest=LONGEST_SENTENCE).split())
    return actions.read_one(lambda source: PUZZLE.read(source, {}), "sentence", text).text


def _describe(reading: Reading) -> Json:
    commands = [
        [{"typed": word.typed, "base": word.base, "role": role} for word, role in command.words()]
        for command in reading.commands
    ]
    return {"text": reading.text, "commands": commands}


def generate(form: Form) -> Work:
    (sentence,) = api.generate("command", seed=actions.seed(form))
    return ready({"sentence": sentence})


def words(form: Form) -> Work:
    forms = lexicon_file.load().forms
    return ready({part: sorted(forms[part]) for part in ("verb", "noun", "adjective")})


def parse(form: Form) -> Work:
    sentence = _sentence(form)

    def work(job: Job) -> Json:
        parsed = Parser().parse(sentence)
        return {
            "count": len(parsed.readings),
            "readings": [_describe(reading) for reading in parsed.readings[:MOST_READINGS]],
            "reason": parsed.reason,
        }

    return work


def compare(form: Form) -> Work:
    return actions.comparison(form, "command", _sentence(form))


def warm(job: Job) -> None:
    Parser().parse("возьми меч")


ACTIONS = (generate, words, parse, compare)
