import pytest

from compare.make.api import finish_crossword
from compare.make.words.clues import SHORT, WORD, gives_away, shipped_clues
from compare.make.words.language import language_of, offensive, stemmer
from puzzles.crossword.letters import fold
from puzzles.crossword.shipped import shipped_list
from puzzles.crossword.wordlist import WordList
from puzzles.source import Source


@pytest.mark.parametrize("language", ["el", "en"])
def test_no_shipped_clue_holds_its_answer_or_an_offensive_word(language):
    pairs = {*shipped_clues(language).items(), *shipped_clues(language, True).items()}
    answers, clues = zip(*pairs, strict=True)
    text = fold("\n".join(clues))
    assert [a for a, clue in zip(answers, text.split("\n"), strict=True) if a in clue] == []
    assert list(filter(offensive(language), {*answers, *WORD.findall(text)})) == []


def test_the_common_short_greek_words_have_clues_that_fit_a_cell():
    scores, clues = shipped_list("el").scores, shipped_clues("el", True)
    common = [word for word, score in scores.items() if len(word) <= 3 and score >= 55]
    assert sum(0 < len(clues.get(word, "")) <= SHORT for word in common) >= 0.9 * len(common)


@pytest.mark.parametrize(
    ("language", "rude", "innocent"),
    [
        (
            "el",
            "ΜΑΛΑΚΕΣ ΓΑΜΗΜΕΝΟΥ ΠΟΥΣΤΗΔΕΣ ΓΥΦΤΩΝ ΚΩΛΟΥΣ",
            "ΓΑΜΟΣ ΜΑΛΑΚΟΣ ΒΥΖΑΝΤΙΟ ΚΩΛΥΜΑ ΜΟΥΝΤΟΣ",
        ),
        ("en", "FUCKING WOPS BITCHES MOTHERFUCKERS PALEFACES", "CLASS SPICE COCKPIT INJUNCTION"),
    ],
)
def test_the_blocklist_knows_inflections_and_spares_look_alikes(language, rude, innocent):
    assert all(map(offensive(language), rude.split()))
    assert not any(map(offensive(language), innocent.split()))


@pytest.mark.parametrize(
    ("language", "forms"), [("el", "ΔΡΟΜΟΣ ΔΡΟΜΟΥ ΔΡΟΜΟΙ"), ("en", "TAKE TAKES TAKING TOOK")]
)
def test_forms_share_a_stem(language, forms):
    assert len(set(map(stemmer(language), forms.split()))) == 1


@pytest.mark.parametrize(
    ("answer", "clue", "telling"),
    [
        ("CAT", "Cats chase a tail", True),
        ("ICECREAM", "Ice-cream van's wares", True),
        ("WATER", "Waterfalls have it", True),
        ("ART", "Part of an artery", False),
        ("ΗΛΙΟΣ", "Ο η\u0301λιος λάμπει", True),
    ],
)
def test_an_answer_is_found_in_its_clue(answer, clue, telling):
    assert gives_away(answer, clue, stemmer("en")) == telling


def test_ones_own_clue_is_printed_as_written_and_at_most_pointed_out():
    words = Source.from_text("word,clue\ncats,Plural of cat\ncrux,Crux", "w.csv")
    puzzle = finish_crossword("cats\nr###\nu###\nx###", words=words, language="en")
    assert [entry.clue for entry in puzzle.entries] == ["Plural of cat", "Crux"]
    assert puzzle.notes == ("the answer, or a form of it, is in your clue for CATS, CRUX",)


def test_english_clues_are_not_lent_to_another_language():
    spanish = "PAN CASA PERRO GATO LIBRO NIÑO AGUA CIELO FUEGO"
    assert language_of(WordList.of(spanish.split())) is None
    words = Source.from_text(spanish.replace(" ", "\n"))
    assert finish_crossword("pan", words=words).entries[0].clue is None
