"""What a user wrote in a file is read as written, or else pointed out or refused."""

import json
from datetime import datetime, time, timedelta

import pytest

from compare.make.api import finish_crossword, open_crossword
from compare.make.clue_sheet import read_clues
from puzzles.crossword.record import PUZZLE as CROSSWORD
from puzzles.crossword.wordfile import read_word_file
from puzzles.errors import InputError
from puzzles.reading.number_formats import shown
from puzzles.source import Source
from puzzles.sudoku.record import PUZZLE as SUDOKU

LINE = "..45...7...9.7....5..96.2........9426.......1841........5.28..3....5.1...8...37.."
ARMISTICE = datetime(1918, 11, 11)


def words(text, name="f.csv"):
    return read_word_file(Source.from_text(text, name))


def sudokus(source):
    source = Source.from_text(source, "f") if isinstance(source, str) else source
    return [SUDOKU.text(case.instance) for case in SUDOKU.read(source, {})]


def grid(source):
    source = Source.from_text(source, "f") if isinstance(source, str) else source
    [case] = CROSSWORD.read(source, {"language": "en"})
    return " ".join(case.instance.rows)


def test_a_clue_may_start_as_a_comment_does(given, caplog):
    assert read_word_file(given("clue_first.csv")).clues["EIGHT"] == "# of legs on a spider"
    assert words("# of legs,eight\nIt runs on rails,train").clues["EIGHT"] == "# of legs"
    assert words("#,Word,Clue\n1,cat,Pet").clues == {"CAT": "Pet"}
    comments = '#mine\n# pets, "mostly" so\n' * 200 + "word,clue\n# a, b, c\ncat,Pet"
    assert words(comments).clues == {"CAT": "Pet"}
    assert not caplog.text


def test_a_workbooks_clues_look_as_they_do_on_the_sheet(given):
    clues = read_word_file(given("two_weeks.xlsx")).clues
    assert list(clues.values()) == ["50%", "11 November 1918", "12", "The sun is one"]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1e6, "General", "1000000"),
        (-3, "@", "-3"),
        (True, "General", "TRUE"),
        (0.125, "0%", "13%"),
        (7, "000", "007"),
        (2.5, "0.0#", "2.5"),
        (1500, r"#,##0.00\ [$€-408]", "1,500.00 €"),
        (-5, r'"$"#,##0_);[Red]\("$"#,##0\)', "($5)"),
        (0.75, r"#\ ?/?", "3/4"),
        (0.5, "?/8", "4/8"),
        (3e8, "0.00E+00", "3.00E+08"),
        (ARMISTICE, r"dddd\,\ mmm\ d\,\ yy;@", "Monday, Nov 11, 18"),
        (datetime(1821, 3, 25), "dd/mm/yyyy", "25/03/1821"),
        (ARMISTICE, "mm-dd-yy", "1918-11-11"),
        (ARMISTICE, "[$-408]d mmmm yyyy", "1918-11-11"),
        (time(13, 5), "h:mm AM/PM", "1:05 PM"),
        (timedelta(hours=36, minutes=2), "[h]:mm:ss", "36:02:00"),
    ],
)
def test_number_formats(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize("text", ["dozen,12\nscore,20", "12,dozen\n20,score"])
def test_numbers_are_clues_where_they_cannot_be_scores(tmp_path, caplog, text):
    (tmp_path / "c.csv").write_text(text)
    assert read_clues(tmp_path / "c.csv", None, None).clues == {"DOZEN": "12", "SCORE": "20"}
    assert words("dozen,12\nten,10\nstar,The sun is one").clues["DOZEN"] == "12"
    assert not caplog.text
    assert not words(text).clues
    assert "if the numbers are clues, head the columns" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Animals\ncat,A pet\ndog,It barks",
        "ANIMALS,\n,\nCAT,A pet\nDOG,It barks",
        "Farm animals\n\ncat\ndog",
        "Animals\n\nWord\ncat\ndog",
    ],
)
def test_a_title_is_no_word(text):
    found = words(text)
    assert list(found.words.scores) == ["CAT", "DOG"]
    assert found.left_out[0].reason == "taken for a title or header"


@pytest.mark.parametrize("text", ["Cow,\nCat,a pet\nDog,it barks", "Farm animals\ncat\ndog"])
def test_what_may_be_a_title_is_kept_and_pointed_out(text):
    found = words(text)
    assert (len(found.words), [doubt.line for doubt in found.doubts]) == (3, [1])


def test_what_follows_a_sudoku_and_changes_it_is_never_ignored(given, caplog):
    regions = "".join(str(row // 3 * 3 + at // 3 + 1) for row in range(9) for at in range(9))
    signs = [[{"style": {"lessthan": "L"}}] * 4] * 4
    for text, cause in [
        (given("hodoku.txt"), "candidates"),
        (f":0300:1:+1{LINE[1:]}:112:712::", "candidates"),
        (f"{LINE}:112 113", "candidates"),
        (f"{LINE},{regions}", "regions"),
        (json.dumps({"kind": ["http://ipuz.org/sudoku#1"], "puzzle": signs}), "lessthan"),
    ]:
        with pytest.raises(InputError, match=cause):
            sudokus(text)
    assert sudokus(f":0000:x:{LINE}:::\n{LINE}:112\n{LINE} diagonal symmetry") == [LINE] * 3
    assert not caplog.text
    assert sudokus(f"{LINE} # X-Sudoku") == [LINE]
    assert "'X-Sudoku', but only rows, columns and boxes" in caplog.text


def test_minus_one_is_an_empty_cell_below_any_header(given, caplog):
    [text] = sudokus(given("order3.txt"))
    assert text.startswith(".34.826.92.9")
    assert [note.split(":")[1] for note in caplog.messages] == ["2"]
    rows = "16" + "\t-1" * 15 + "\t\n" + ("-1\t" * 16 + "\n") * 15
    assert sudokus(f"4\n1\n{rows}") == ["16" + " 0" * 255]
    assert sudokus(str([int(it.replace(".", "-1")) for it in LINE])) == [LINE]
    assert sudokus("-1|--\n--|2-\n--|-1\n3-|--") == [".1....2....13..."]
    with pytest.raises(InputError, match="both -1 and 0"):
        sudokus("0 -1 2 3\n" * 4)


def test_a_title_as_wide_as_its_grid_is_pointed_out(given, caplog):
    assert grid(given("titled.txt")) == "MINI .... .### .###"
    assert "'Mini' is read as the first row of the grid" in caplog.text
    assert "'Title: Mini'" in caplog.text
    assert grid("Title: Mini\n....\n.###") == ".... .###"


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("C,,\n,#,#\n,#,#", "C.. .## .##", ""),
        ("#;;\n;;\n;;#", "#.. ... ..#", ""),
        ("c\t\t\n\t#\t#\n\t\t\ncat\t\t\nco\t\t", "C.. .##", ""),
        ("Week 3,,\n,,\nC,,\n,#,#", "C.. .##", "skipped the line"),
        (",,\n,#,\n,,", "... .#. ...", "read as 3x3"),
        (",,,\nC,.,.,\n.,#,#,\n,,,", "C.. .##", ""),
        ("A,T,\nT,O,\n,,", "AT TO", ""),
    ],
)
def test_an_empty_field_of_a_sheet_is_an_open_cell(caplog, text, rows, note):
    assert grid(text) == rows
    assert note in caplog.text if note else not caplog.text


def test_a_placeholder_is_no_solution(given):
    with pytest.raises(InputError, match="no solution in it"):
        finish_crossword(given("placeholder.puz"))
    assert open_crossword(given("placeholder.puz")).rows == ("...",) * 3


def test_hidden_squares_are_named(given):
    assert "hidden squares" in finish_crossword(given("hidden.puz")).notes[0]


@pytest.mark.parametrize("kind", ["crossword", "sudoku"])
def test_json_of_any_depth_gets_an_error(kind):
    for depth in (*range(900, 1000, 3), 100_000):
        deep = "[" * depth + "]" * depth
        text = (
            f'{{"kind": ["http://ipuz.org/{kind}"], "puzzle": [[{{"value": {deep}}}]], '
            '"dimensions": {"width": 1, "height": 1}}'
        )
        with pytest.raises(InputError):
            (grid if kind == "crossword" else sudokus)(Source.from_text(text, "f.ipuz"))
