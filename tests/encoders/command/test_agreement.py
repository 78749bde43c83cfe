"""The models, the search and the checker on generated sentences and on word salad."""

import random

import pytest

from encoders.command import cpsat, model, sat
from puzzles.command import lexicon_file
from puzzles.command.instance import Sentence
from puzzles.command.record import PUZZLE
from puzzles.solving import Request
from solvers.command import backtrack

# Три is a verb and a numeral, печь a verb and a noun, полки two nouns, and so on.
HOMONYMS = """
go = "дать"
nouns = ["печь", "полк", "полка", "мышь", "пальто", "часовой"]
adjectives = ["часовой"]
adverbs = ["тихо"]
directives = ["инв", "печь"]
[[verbs]]
words = "дать"
main = "accusative; на + accusative"
second = "dative; на + prepositional"
[[verbs]]
words = "тереть, печь"
main = "accusative"
second = "genitive; на + accusative"
tool = "instrumental"
"""
SALAD = "и и и , , . дай три печь печи полки полку мыши пальто часовой на тихо инв их им его её ней"


def agreed_readings(sentence):
    answers = {solver.solve(sentence, Request()).answer for solver in (backtrack, cpsat, sat)}
    assert len(answers) == 1, sentence.text
    readings = (answers.pop() or "").splitlines()
    for reading in readings:
        assert PUZZLE.check(sentence, reading).identity == reading, sentence.text
    assert not (readings and PUZZLE.certificate(sentence, False)), sentence.text
    return readings


def test_the_intended_reading_is_always_found():
    for case in PUZZLE.generate({}, 0, 200, None):
        assert case.witness in agreed_readings(case.instance), case.instance.text


def test_word_salad_full_of_homonyms():
    lexicon, chance = lexicon_file.from_toml(HOMONYMS, "homonyms"), random.Random(0)
    words, kept, ambiguous = SALAD.split(), ["дай"], 0
    previous = []
    for _ in range(250):
        # Sentences grow from the last that had a reading; random ones would nearly all have none.
        longer = [*kept, *chance.choices(words, k=chance.randint(1, 2))]
        sentence = Sentence(" ".join(longer), lexicon)
        readings = agreed_readings(sentence)
        for line in set(previous) - set(readings):
            assert PUZZLE.check(sentence, line).fault, (sentence.text, line)
        if readings:
            kept, previous = longer if len(longer) < 9 else ["три"], readings[:20]
        ambiguous += len(readings) > 1
    assert ambiguous > 25


@pytest.mark.parametrize("solver", [cpsat, sat])
def test_past_the_limit_a_model_gives_up(solver, monkeypatch):
    for module in (solver, model):
        monkeypatch.setattr(module, "MOST_PARSES", 8)
    lexicon = lexicon_file.load()
    assert solver.solve(Sentence("приделай двери. " * 3, lexicon), Request()).status == "solved"
    assert solver.solve(Sentence("приделай двери. " * 4, lexicon), Request()).status == "gave-up"
