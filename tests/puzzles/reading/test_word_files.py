import pytest

from puzzles.crossword.letters import LANGUAGES, fold, require_layable
from puzzles.crossword.lists import load_word_file
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.wordfile import read_word_file
from puzzles.errors import InputError, as_flag, worded
from puzzles.source import Source


def words(text):
    return read_word_file(Source.from_text(text, "f"))


def test_apostrophes_take_no_cell(given):
    found = read_word_file(given("apostrophe.dict"))
    assert found.words.scores == {"ACHILLESHEEL": 50, "ITSATRAP": 60, "CAT": 50}
    assert found.phrases == {"ACHILLESHEEL": "8,4", "ITSATRAP": "3,1,4"}
    assert list(words("o’clock\nσ' αγαπώ").words.scores) == ["OCLOCK", "ΣΑΓΑΠΩ"]


def test_phrases_keep_their_lengths(given):
    assert read_word_file(given("phrases.csv")).phrases == {"ICECREAM": "3,5", "XRAY": "1-3"}


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        ("turkish.csv", "tr", ["KEDİ", "IŞIK"]),
        ("turkish.csv", "Turkish", ["KEDİ", "IŞIK"]),
        ("french.csv", "fr-FR", ["ECOLE", "COEUR"]),
        ("french.csv", None, ["ÉCOLE", "CŒUR"]),
    ],
)
def test_a_language_decides_capitals_and_accents(given, name, language, expected):
    assert list(load_word_file(given(name).name, language=language).words.scores) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_capitals_of_any_language_are_capitals_to_the_checker(language):
    capitals = fold("iıİîçğñäßœæéёйάϊς", language)
    assert fold(capitals) == fold(capitals, language) == capitals


def test_a_grid_and_its_words_share_the_language():
    [case] = PUZZLE.read(Source.from_text("...i\n\nkedi"), {"language": "tr"})
    assert (case.instance.rows, list(case.instance.words.scores)) == (("...İ",), ["KEDİ"])
    [case] = PUZZLE.read(Source.from_text("é."), {"language": "en"})
    assert (case.instance.rows, case.instance.words.name) == (("E.",), "en")
    for language, message in (("fr", "no French word list"), ("xx", "is one of de, el")):
        with pytest.raises(InputError, match=message):
            list(PUZZLE.read(Source.from_text(".."), {"language": language}))


def test_scripts_that_would_be_laid_out_wrongly_are_refused(given):
    require_layable("AΩЯİ")
    hebrew = read_word_file(given("hebrew.csv")).words.alphabet
    for letters, why in ((hebrew, "Hebrew .* right to left"), ("ب", "Arabic"), ("क", "syllables")):
        with pytest.raises(InputError, match=why):
            require_layable(letters)


def test_a_few_entries_that_are_left_out_are_all_named(caplog):
    found = words("cat\nApollo 11 crew\nCO2\nCat\nI")
    assert [(it.line, it.text) for it in found.left_out] == [
        (2, "Apollo 11 crew"),
        (3, "CO2"),
        (4, "Cat"),
        (5, "I"),
    ]
    assert all(f"line {it.line}: {it.text!r}" in caplog.text for it in found.left_out)


def test_many_are_counted_and_can_be_listed(caplog):
    found = words("cat\n" + "".join(f"r{number}d\n" for number in range(500)))
    note = worded(caplog.records[0].msg, as_flag)
    assert len(found.left_out) == 500
    assert note.startswith("f: skipped 500 of 501")
    assert note.endswith("--left-out")
    assert len(note) < 250


def test_a_workbook_is_read_as_it_is_seen(workbook, caplog):
    sheets = [["old"]], [["cat_x000D_", "A_x000D_\npet"]], [["dog"]]
    assert read_word_file(workbook(*sheets, hidden=[0])).clues == {"CAT": "A pet"}
    assert "skipped the sheet 'Sheet 3'" in caplog.text
