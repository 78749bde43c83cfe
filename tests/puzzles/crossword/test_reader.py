import json

import puz
import pytest

from puzzles.crossword.instance import Crossword
from puzzles.crossword.lists import load_words
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.wordlist import WordList
from puzzles.errors import InputError
from puzzles.source import Source
from tests.support import answer_in


def read(text, name="g.txt", **options):
    return list(PUZZLE.read(Source.from_text(text, name), options))


@pytest.mark.parametrize(
    "text",
    [
        "ΑΣ.\n.#.",
        "\ufeff\r\nάς.  \r\n.#.\r\n\r\n \r\n",
        "α\u0301 σ .\n. # .\n---\n",
        "Α\tΣ\t_\n_\t█\t_",
    ],
)
def test_grids_as_typed(text):
    (case,) = read(text)
    assert case.instance == Crossword(("ΑΣ.", ".#."), load_words("el"))


def test_several_grids_with_their_own_words():
    first, second = read("..\n\nab\n\nCD;70\n---\n\n.\n.\n")
    assert (first.name, first.instance.words.scores) == ("g.txt:1", {"AB": 50, "CD": 70})
    assert (second.name, second.instance.words.name) == ("g.txt:8", "el")


@pytest.mark.parametrize(
    "crossword",
    [
        Crossword(("..", ".Ñ"), WordList.of(["AÑ", "WORD", "CLUE"])),
        Crossword(("A.",), WordList.of([])),
        Crossword(("##", "##"), WordList.of(["AB"])),
        Crossword(("Α.",), load_words("el")),
    ],
)
def test_read_takes_back_what_is_written(crossword):
    assert [case.instance for case in read(PUZZLE.write(crossword, {}))] == [crossword]
    words = PUZZLE.load_resource(PUZZLE.resource(crossword).stored())
    assert PUZZLE.restore(PUZZLE.text(crossword), words) == crossword


@pytest.mark.parametrize("text", ["", "..\n.", "a.", "..\n", "1.", "." * 101])
def test_restore_refuses_damaged_text(text):
    with pytest.raises(InputError):
        PUZZLE.restore(text, WordList.of(["AB"]))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n\n", {}, "g.txt: there is no grid"),
        ("...\n..", {}, "g.txt:2: this row has 2 cells, but the first has 3"),
        ("..\n.7", {}, "g.txt:2: '7' in column 2"),
        ("ß.\n\nab", {}, "g.txt:1: 'ß' in column 1 is SS"),
        ("AB C\nA BC", {}, "g.txt:1: .*spaces between all cells or none"),
        ("..\nΑA", {}, "g.txt:2: A in column 2 is a Latin letter.* el is Greek"),
        ("Λ.", {"words": "en"}, "Greek letter.* en is Latin"),
        ("..\n\nab", {"words": "en"}, "its own words, which differ from `words=.en.`"),
        ("..\n..\n\n.#\n..", {}, "g.txt:4: .*separate grids with a line of ---"),
        ("..", {"size": "2x2"}, "is 1x2, not 2x2"),
        ("." * 101, {}, "g.txt:1: .*100 rows and columns"),
        (".\n" * 101, {}, "g.txt:101: .*100 rows and columns"),
    ],
)
def test_bad_grids(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_words_that_agree_with_the_file_lend_their_scores(tmp_path):
    (tmp_path / "w.txt").write_text("ab;9\n")
    (case,) = read("..\n\nAB", words=str(tmp_path / "w.txt"))
    assert case.instance.words.scores == {"AB": 9}


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("ά σ\r\n\r\nb #\r\n", "ΑΣ\nB#"),
        ("Solution:\nAS\nB#\nTook 3 ms", "AS\nB#"),
        ("Grid? A S\nB #", "AS\nB#"),
        ("+-+-+\n|A|S|\n+-+-+\n|B|█|\n+-+-+", "AS\nB#"),
        ("['a', 's']\n['b', '#']", "AS\nB#"),
        ("..\n.#\nOk\nAS\nB#", "AS\nB#"),
        ("AS\nB#\nunsolvable", "unsolvable"),
        ("AS\nB", "gave-up"),
        ("..\n.#\nResult: no fill found", "unsolvable"),
        ("No solution.\n", "unsolvable"),
        ("ßa\nb#", "ßA\nB#"),
        ("", "gave-up"),
    ],
)
def test_answers_as_printed(output, answer):
    assert answer_in(PUZZLE, Crossword(("..", ".#"), WordList.of([])), output) == answer


def test_a_fill_may_spell_a_refusal():
    assert answer_in(PUZZLE, Crossword(("....",), WordList.of(["NONE"])), "NONE") == "NONE"
    assert answer_in(PUZZLE, Crossword(("....",), WordList.of(["NINE"])), "NONE") == "unsolvable"


def ipuz(rows):
    return json.dumps(
        {
            "kind": ["http://ipuz.org/crossword#1"],
            "dimensions": {"width": 2, "height": 2},
            "puzzle": rows,
            "solution": [["Α", "Σ"], ["#", None]],
        }
    )


def test_ipuz_keeps_printed_letters_and_not_the_solution():
    (case,) = read(ipuz([[{"cell": 1, "value": "ά"}, 0], ["#", None]]), "a.ipuz")
    assert case.instance.rows == ("Α.", "##")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.ipuz", "{\n,", "a.ipuz:2: this is not JSON"),
        ("a.ipuz", "[]", "one JSON object"),
        ("a.ipuz", ipuz([[0, 0], [0]]), "2 rows of 2 cells"),
        ("a.ipuz", ipuz([[0, 0], [0, {"style": {"barred": "T"}}]]), "bars"),
        ("a.ipuz", ipuz([[0, 0], [0, {"value": "ΑΒ"}]]), "one letter"),
        ("a.puz", "..", "not a .puz file"),
    ],
)
def test_bad_published_files(name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_puz_keeps_revealed_letters_and_not_the_solution():
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height, puzzle.solution, puzzle.fill = 3, 2, "CATO..", "CA--.."
    puzzle.clues = ["Pet", "Firm"]
    puzzle.markup().markup = [puz.GridMarkup.Revealed, 0, 0, 0, 0, 0]
    (case,) = PUZZLE.read(Source.from_bytes(puzzle.tobytes(), "a.puz"), {"words": "en"})
    assert case.instance.rows == ("C..", ".##")


@pytest.mark.parametrize("blank", [0, "", " ", None, "-", {"value": ""}])
def test_ipuz_keeps_the_letters_of_a_draft(blank):
    draft = json.loads(ipuz([[1, 0], [0, "#"]])) | {
        "solution": [["α", {"value": "Ν"}], [blank, "#"]]
    }
    (case,) = read(json.dumps(draft), "a.ipuz")
    assert case.instance.rows == ("ΑΝ", ".#")


@pytest.mark.parametrize("blank", "- ?")
def test_puz_keeps_the_letters_of_a_draft(blank):
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height, puzzle.solution, puzzle.fill = 3, 2, f"CAT{blank}..", "----.."
    puzzle.clues = ["Pet", "Firm"]
    (case,) = PUZZLE.read(Source.from_bytes(puzzle.tobytes(), "a.puz"), {"words": "en"})
    assert case.instance.rows == ("CAT", ".##")


def test_public_files(shared_data):
    def rows(path):
        (case,) = PUZZLE.read(Source.from_path(path), {"words": "en"})
        return case.instance.rows

    formats = shared_data / "crossword/formats"
    assert rows(formats / "3x.ipuz") == rows(formats / "3x.puz") == ("#..", "...", "..#")
    assert rows(formats / "first.ipuz")[1] == "#####FUN#####"
    assert load_words(formats / "orca_test_small.dict").scores["CAR"] == 45
    assert load_words(formats / "el_GR_sample.dic", "iso-8859-7").alphabet[0] == "Α"
    for path in (shared_data / "crossword/grids").iterdir():
        assert rows(path) == tuple(path.read_text().split())
