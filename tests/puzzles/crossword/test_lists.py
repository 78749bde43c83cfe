import json
import pickle

import openpyxl
import pytest

from puzzles.crossword import lists, wordfile
from puzzles.crossword.letters import fold
from puzzles.crossword.lists import load_word_file, load_words, restore_words
from puzzles.crossword.shipped import EDITIONS, KNOWN_SCORE, UNKNOWN_SCORE
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError

PINNED = {
    "el": "33241b550de835a3e296fa3ab95f987b383cc6b3937486e104525c3296169e7b",
    "el-large": "4f9d434f93f6a0b9b56b875c3d9dd1d91f3a091addfea519aef1b8775500a1e0",
    "en": "b64bed3fc1d5ceb926fbcc466ab37ce310040f8b07bafb783dac3704c0b985dd",
}
CLUES = {"CAT": "Small, furry pet", "ICECREAM": "A cold treat", "SUN": "Our own star"}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="words.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", EDITIONS)
def test_a_shipped_list_never_changes(name):
    shipped = load_words(name)
    plain = WordList(shipped.scores)
    assert shipped.key == plain.key == PINNED[name]
    assert (len(shipped), shipped.lengths) == (len(plain), plain.lengths)
    assert shipped.of_length(5) == plain.of_length(5)
    assert all(s == UNKNOWN_SCORE or KNOWN_SCORE <= s <= 100 for s in set(plain.scores.values()))


def test_shipped_lists_hold_words_and_no_abbreviations():
    greek, english = load_words("el"), load_words("en")
    assert greek.alphabet == "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
    assert greek.scores["ΤΗΣ"] > greek.scores["ΔΡΟΜΟΣ"] > KNOWN_SCORE
    assert [word for word in ("ΠΧ", "ΚΤΛ", "ΦΠΑ", "ΓΑΤΑ", "", "ΩΩΩ") if word in greek] == ["ΓΑΤΑ"]
    assert [word for word in ("XVII", "BLVD", "KG", "ETC", "MIX") if word in english] == ["MIX"]


def test_a_shipped_list_travels_by_name():
    words = load_words("el")
    assert words.stored() == {"name": "el", "sha256": PINNED["el"]}
    assert restore_words(words.stored()) is words
    assert pickle.loads(pickle.dumps(words)) is words


def test_any_other_list_is_stored_in_full():
    words = WordList({"AÑO": 7, "ΓΗ": 90}, "el")
    assert restore_words(json.loads(json.dumps(words.stored()))).scores == words.scores


@pytest.mark.parametrize(
    "stored",
    [
        {},
        {"name": "el", "sha256": "0"},
        {"words": ["AB"]},
        {"words": {"ab": 1}},
        {"words": {"AB": "1"}},
    ],
)
def test_a_damaged_stored_list_is_refused(stored):
    with pytest.raises(InputError):
        restore_words(stored)


@pytest.mark.parametrize(
    ("text", "capitals"),
    [
        ("άϊΐςᾷ", "ΑΙΙΣΑ"),
        ("α\u0301", "Α"),
        ("ñйä", "ÑЙÄ"),
        ("n\u0303и\u0306a\u0308", "ÑЙÄ"),
        ("ßẞ", "SSSS"),
    ],
)
def test_folding(text, capitals):
    assert fold(text) == fold(capitals) == capitals


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeffCAT;60\r\nice-cream;40\r\n\r\n"),
        ("a.txt", "# my list\ncat 60\nice cream 40\n"),
        ("a.dict", "cat;10\nIce Cream;40\nCAT;60\n"),
        ("a.csv", "Score,Word\n60,cat\n40,ice cream\n"),
        ("a.csv", "sep=;\nmot;note\ncat;60,0\nice cream;40\n"),
        ("a.tsv", "My list\n\nid\tword\tscore\n1\tcat\t60\n2\tice cream\t40\n"),
    ],
)
def test_scores_in_any_layout(saved, name, text):
    assert load_words(saved(text, name)).scores == {"CAT": 60, "ICECREAM": 40}


def test_a_score_far_down_a_plain_list(saved):
    assert load_words(saved("cat\n" * 300 + "dog;70\n")).scores == {"CAT": 50, "DOG": 70}


def test_heading_words_are_entries_in_a_plain_list(saved):
    assert list(load_words(saved("word\nclue\nscore\n")).scores) == ["WORD", "CLUE", "SCORE"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'cat,"Small, furry pet"\nice cream,A cold treat\nsun,Our own star'),
        ("a.csv", "Λέξη;Ορισμός\ncat;Small, furry pet\nice cream;A cold treat\nsun;Our own star"),
        (
            "a.csv",
            'Week 3,\n,\ncat,"Small, furry pet"\nice cream,A cold treat\nsun,"Our own\nstar"',
        ),
        ("a.tsv", "Small, furry pet\tcat\nA cold treat\tice cream\nOur own star\tsun"),
        ("a.tsv", "1\tcat\tSmall, furry pet\n2\tice cream\tA cold treat\n3\tsun\tOur own star"),
        ("a.txt", "cat - Small, furry pet\nice cream - A cold treat\nsun: Our own star"),
    ],
)
def test_clues_in_any_layout(saved, name, text):
    path = saved(text, name)
    assert load_word_file(path).clues == CLUES
    assert load_words(path) == WordList.of(CLUES)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Week 3"], [], [None, "Word", "Clue"], *([None, *pair] for pair in CLUES.items())]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert load_word_file(tmp_path / "a.xlsx").clues == CLUES


def test_hunspell(saved, caplog):
    path = saved("2\nγάτα/AB\nήλιος po:noun\n", "el.dic", "iso-8859-7")
    assert load_words(path, "iso-8859-7") == WordList.of(["ΓΑΤΑ", "ΗΛΙΟΣ"])
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("cat\nCat\nr2d2\na\n", "skipped 3 of 4 entries: 1 repeated (line 2: 'Cat'); 1 with char"),
        ("γάτα\nσκύλoς\n", "1 with Latin look-alikes among Greek letters, kept as typed (line 2"),
        ("straße\n", "two cells as SS"),
        ("cat,dog,bird\n", "not read"),
        ("cat dog bird\n", "joined into one"),
    ],
)
def test_nothing_is_lost_in_silence(saved, caplog, text, warning):
    load_words(saved(text))
    assert warning in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "", "no words"),
        ("a.txt", "123\n", "no words.*other than letters"),
        ("a.txt", "cat;50\ndog;0.5\n", "a.txt:2: a score is a whole number"),
        ("a.csv", 'cat,pet\ndog,"Friend\nsun,star\n', "a.csv:2: .*must end with one"),
        ("a.csv", "word,clue\ncat,Small, furry pet\n", "a.csv:2: 'furry pet' has no column"),
        ("a.txt", "clue;word\nSmall; furry;cat\n", "a.txt:2: 'cat' has no column"),
        ("a.xlsx", "cat", "not an .xlsx workbook"),
    ],
)
def test_bad_files(saved, name, text, message):
    with pytest.raises(InputError, match=message):
        load_words(saved(text, name))


def test_an_unknown_list_names_the_shipped_ones():
    with pytest.raises(InputError, match="el, el-large, en"):
        load_words("greek")


@pytest.mark.parametrize("module", [lists, wordfile], ids=["by lines", "by entries"])
@pytest.mark.parametrize("top", ["", "My own words\n\nword,score\n"])
def test_too_many_entries(saved, monkeypatch, module, top):
    monkeypatch.setattr(module, "MOST_ENTRIES", 3)
    assert len(load_words(saved(top + "ab,1\n" + "\n" * 400 + "cd,1\nef,1\n"))) == 3
    with pytest.raises(InputError, match="at most 5,000,000"):
        load_words(saved(top + "ab,1\n" * 4))


@pytest.mark.parametrize(
    ("text", "words", "note"),
    [
        ('word,score\ncat,500\ndog,600\nTotal,"1,100"', "CAT DOG", "taken for a row of totals"),
        ("cat;A pet\ndog;It barks\nΣύνολο;2\n;", "CAT DOG", "taken for a row of totals"),
        ("cat;50\ndog;60\ntotal;50", "CAT DOG TOTAL", "remove it if it is a row of totals"),
        ("word;score\ncat;50\ndog;60\ntotal;110\nzoo;5", "CAT DOG TOTAL ZOO", ""),
        ("Wort,Hinweis\nKatze,Ein Tier", "KATZE WORT", "if it is a header"),
        ("Animal,Its definition\ncat,A pet", "ANIMAL CAT", "if it is a header"),
        ("Слово;Вопрос\nкот;Домашний зверь", "КОТ", ""),
        ("cat,A pet\ndog,Barker", "CAT DOG", ""),
    ],
)
def test_totals_and_unknown_headers_never_pass_in_silence(saved, caplog, text, words, note):
    assert sorted(load_word_file(saved(text, "words.csv")).words.scores) == words.split()
    assert note in caplog.text if note else not caplog.text
