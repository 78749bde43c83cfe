import json
from pathlib import Path

import puz
import pytest

from puzzles.crossword.published import read_published
from puzzles.crossword.record import PUZZLE
from puzzles.errors import InputError
from puzzles.source import Source

SOLUTION = ("CAT", "ORE", "WED")
CLUES = {
    ((0, 0), True): "Pet",
    ((1, 0), True): "Mine find",
    ((2, 0), True): "Marry",
    ((0, 0), False): "Mooer",
    ((0, 1), False): "Exist",
    ((0, 2), False): "Dry hay",
}


def edited(source, *changes, name=None):
    text = source.text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return read_published(Source.from_text(text, name or Path(source.name).name))


@pytest.mark.parametrize("name", ["acrosslite.txt", "mini.xd"])
def test_text_formats_are_known_by_their_content(given, name):
    found = edited(given(name), ("\n", " \r\n"), name="<stdin>")
    assert (found.title, found.solution, found.clues, found.lost) == ("Mini", SOLUTION, CLUES, ())
    [case] = PUZZLE.read(given(name), {})
    assert case.instance.rows == ("...",) * 3


def test_a_typed_grid_is_not_published():
    assert read_published(Source.from_text("CAT\n...")) is None


def test_a_draft_keeps_all_that_it_has(given):
    found = read_published(given("circles.ipuz"))
    assert (found.title, found.author, found.lost) == ("My mini", "A. Setter", ())
    assert (found.rows, found.solution) == (("CAT", "...", "..."), None)
    assert found.circles == {(0, 0), (0, 1), (0, 2)}
    assert found.clues == {((0, 0), True): "My own theme clue"}


def test_ipuz_texts_are_html(given):
    found = read_published(given("finished.ipuz"))
    assert (found.solution, found.clues[(0, 2), False]) == (SOLUTION, "Lasso <i>of</i> TV")
    clue = {"number": "1", "clue": "<i>Moo</i><br>x < y", "enumeration": "1 2"}
    found = edited(given("finished.ipuz"), ('[1, "Moo"]', json.dumps(clue)))
    assert (found.clues[(0, 0), False], found.lengths) == ("Moo x < y", {((0, 0), False): "1,2"})
    assert found.lost == ("its italics and other markup",)


@pytest.mark.parametrize(("shown", "lengths"), [("true", ["3"]), ("false", [])])
def test_a_single_words_length_is_kept_where_the_file_shows_it(given, shown, lengths):
    clue = json.dumps({"number": 1, "clue": "Moo", "enumeration": "3"})
    setting = ('"title"', f'"showenumerations": {shown}, "title"')
    found = edited(given("finished.ipuz"), ('[1, "Moo"]', clue), setting)
    assert list(found.lengths.values()) == lengths


@pytest.mark.parametrize("cell", [{"style": {"mark": {"TL": "O"}}}, {"value": "O"}])
def test_an_ipuz_clue_may_name_its_cell_by_what_is_printed_there(given, cell):
    changes = ("[4, 0,", f"[{json.dumps(cell)}, 0,"), ('[4, "Mine', '["O-7", "Mine')
    assert edited(given("finished.ipuz"), *changes).clues[(1, 0), True] == "Mine find → ★"


def test_ipuz_clues_go_by_the_labels_in_the_grid(given):
    found = edited(given("finished.ipuz"), ("[4, 0,", '["F", 0,'), ('[4, "Mine', '["F-7", "Mine'))
    assert (found.clues[(1, 0), True], found.lost) == ("Mine find → ★", ())


@pytest.mark.parametrize(
    ("name", "change", "named"),
    [
        ("finished.ipuz", ('"title"', '"editor": "E", "title"'), "`editor`"),
        ("finished.ipuz", ("[4, 0,", '[4, {"style": {"color": "FF0000"}},'), "`color`"),
        ("finished.ipuz", ('[4, "Mine', '[9, "Mine'), "the clue 9 across"),
        ("finished.ipuz", ('"Down"', '"Diagonal"'), "clues under Diagonal"),
        ("acrosslite.txt", ("Marry\n", ""), "across clues, as there are 2 for 3 words"),
        ("mini.xd", ("Title", "Date: 2020\nTitle"), "its date"),
        ("mini.xd", ("A4.", "A1 ^Refs: A5\nA4."), "^Refs"),
    ],
)
def test_what_cannot_be_kept_is_named(given, name, change, named):
    [lost] = edited(given(name), change).lost
    assert named in lost


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("finished.ipuz", [('["C",', '[{"Across": "C", "Down": "B"},')]),
        ("mini.xd", [("CAT\nORE", "CA1\nORE"), ("Title", "Rebus: 1=TEN\nTitle")]),
        ("acrosslite.txt", [("CAT", "CA1"), ("<ACROSS>", "<REBUS>\n1:TEN:T\n<ACROSS>")]),
    ],
)
def test_a_finished_rebus_is_still_a_blank_grid(given, name, changes):
    found = edited(given(name), *changes)
    assert (found.rows, found.solution) == (("...",) * 3, None)
    assert "rebus" in found.why_no_solution


def test_a_rebus_in_a_draft_is_refused_by_name(given):
    with pytest.raises(InputError, match=r"rebus\.puz: row 1, column 3 holds the rebus 'TEN'"):
        read_published(given("rebus.puz"))


def test_puz_gives_its_texts_and_circles_but_no_scrambled_solution(given):
    puzzle = puz.load_text(given("acrosslite.txt").text())
    puzzle.copyright = "© Me"
    puzzle.markup().markup = [0, puz.GridMarkup.Circled, *[0] * 7]
    found = read_published(Source.from_bytes(puzzle.tobytes(), "download"))
    assert (found.copyright, found.circles, found.clues) == ("© Me", {(0, 1)}, CLUES)
    puzzle.solution_state = puz.SolutionState.Locked
    assert "scrambled" in read_published(Source.from_bytes(puzzle.tobytes(), "a")).why_no_solution


def test_xd_with_headings_and_dots_for_blocks():
    text = "## Grid\n.Ab\nCDE\n## Clues\nA1. {/It/} ~ AB\nA3. B ~ CDE\nD2. C ~ BE\n## Notes\nHello"
    found = read_published(Source.from_text(text.replace("CDE\n## C", "CDE\n.F.\n## C"), "a.xd"))
    assert (found.circles, found.notes) == ({(0, 2)}, "Hello")
    assert (found.solution, found.clues[(0, 1), True]) == (("#AB", "CDE", "#F#"), "It")


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("acrosslite.txt", ("3x3", "4x3"), "<SIZE>"),
        ("mini.xd", ("ORE\nWED", "OR\nWED"), r"mini\.xd:5: this row has 2 cells"),
    ],
)
def test_a_damaged_grid_is_refused(given, name, change, message):
    with pytest.raises(InputError, match=message):
        edited(given(name), change)
