import json
from pathlib import Path

import openpyxl
import pytest

from compare.make.api import Manuscript, render_crossword

SHEET = Path("p.clues.csv")


@pytest.fixture
def run(cli):
    def run(command, code=0):
        finished = cli(command.removeprefix("compare "))
        assert finished.code == code, finished.err
        return finished

    return run


def read(name="p.ipuz"):
    return json.loads(Path(name).read_text("utf-8"))


def type_clues(clue, encoding="utf-8-sig"):
    SHEET.write_text(SHEET.read_text(encoding).replace(",,", f",{clue},"), encoding)


def rebuilding(output):
    return output.out.splitlines()[-1].strip()


@pytest.mark.parametrize(
    "choice", ["--style scandinavian --include ξζα", "--words en --include qzxy"]
)
@pytest.mark.thorough
def test_the_printed_command_rebuilds_the_same_puzzle_with_the_typed_clues(run, choice):
    output = run(f"make 9x9 {choice} --seed 4 --effort 1 --title=-It\\'s -o p.ipuz")
    before, missing = read(), len(SHEET.read_text("utf-8").splitlines()) - 1
    assert f"\n{missing} of " in output.out
    type_clues("=1+1")
    assert "missing" not in run(rebuilding(output)).out
    after = read()
    assert (after["solution"], after["title"]) == (before["solution"], "-It's")
    expected = json.dumps(before["clues"]).replace('""', '"=1+1"')
    assert json.dumps(after["clues"]) == expected


def test_typed_clues_and_their_grid_outlive_any_later_run(run):
    command = rebuilding(run("make 7x7 --include ξζα --effort 1 -o p.ipuz"))
    run("make 7x7 --include ξζα --effort 1 -o p.ipuz --seed 1")
    assert not Path("p-2.clues.csv").exists()
    solution = read()["solution"]
    type_clues("Δικό μου")
    typed = SHEET.read_bytes()
    run("make 7x7 --include ξζα --effort 1 -o p.ipuz --seed 1")
    assert "p-2.clues.csv" in run("make 7x7 --include ξζα --effort 1 -o p.ipuz --seed 2").out
    assert SHEET.read_bytes() == typed
    run(command)
    assert read()["solution"] == solution


def test_a_grid_of_the_users_own_is_never_overwritten(run):
    Path("p.grid.txt").write_text("ξζα#...")
    run("make p.grid.txt --effort 1 -o p.ipuz")
    assert Path("p.grid.txt").read_text() == "ξζα#..."
    assert Path("p-2.grid.txt").read_text().startswith("ΞΖΑ#")


def test_the_sheet_is_in_the_encoding_of_the_other_files(run):
    Path("w.csv").write_text("γάτα;Νιαουρίζει\nξζα;\n", "cp1253")
    output = run("make --style freeform --words w.csv --encoding cp1253 --effort 1 -o p.ipuz")
    type_clues("Κάτι", "cp1253")
    run(rebuilding(output))
    assert sorted(c for each in read()["clues"].values() for _, c in each) == ["Κάτι", "Νιαουρίζει"]


@pytest.mark.parametrize("row", ["{};{}", '"{}";{}'])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1253", "utf-16"])
def test_a_sheet_comes_back_from_a_spreadsheet_that_took_it_for_one_column(run, row, encoding):
    output = run("make --style freeform --include ξζα,ξψω --effort 1 -o p.ipuz")
    header, first, second = SHEET.read_text("utf-8-sig").splitlines()
    lines = [row.format(header, ""), row.format(first, '"Ένα, δύο;"'), second]
    SHEET.write_text("\r\n".join(lines), encoding)
    typed = SHEET.read_bytes()
    assert "1 of 2 clues are missing" in run(f"{rebuilding(output)} --encoding {encoding}").out
    assert [clue for each in read()["clues"].values() for _, clue in each] == ["Ένα, δύο;", ""]
    assert SHEET.read_bytes() == typed


@pytest.mark.parametrize(
    ("typed", "clue"),
    [
        ("Ένα, δύο", "Ένα, δύο"),
        ('Ένα, "δύο"', 'Ένα, "δύο"'),
        (' "Ένα, ""δύο"""', 'Ένα, "δύο"'),
        ('"Ένα\nδύο, τρία"', "Ένα δύο, τρία"),
    ],
)
def test_a_clue_typed_with_commas_stays_whole(run, typed, clue):
    output = run("make --style freeform --include ξζα --effort 1 -o p.ipuz")
    type_clues(typed)
    run(rebuilding(output))
    assert [text for each in read()["clues"].values() for _, text in each] == [clue]


def test_a_grid_of_the_users_own_is_read_in_their_encoding(run):
    Path("p.grid.txt").write_text("ξζα", "cp1253")
    run("make p.grid.txt --encoding cp1253 -o p.ipuz")
    assert read()["solution"] == [list("ΞΖΑ")]


def test_a_published_puzzles_solution_is_not_dropped_in_silence(run):
    Path("w.txt").write_text("cat")
    run("make --style freeform --words w.txt -o p.ipuz")
    assert "not kept: its solution" in run("make p.ipuz --words w.txt").err


def test_a_teachers_workbook_becomes_every_format(run):
    book = openpyxl.Workbook()
    for row in [("Word", "Clue"), ("tiger", "Striped"), ("goat", "Bearded"), ("yyy", "Whys")]:
        book.active.append(row)
    book.save("class.xlsx")
    names = [f"p.{extension}" for extension in ("PDF", "svg", "html", "ipuz", "puz", "txt")]
    output = run(f"make --style freeform --words class.xlsx --effort 1 -o {' -o '.join(names)}")
    assert "placed 2 of 3 words.\nNot placed: YYY" in output.out
    assert sorted(path.name for path in Path().glob("p.*")) == sorted(names)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("5x5 -o p.puz", 2, "write .ipuz"),
        ("5x5 -o p.doc", 2, "must end in"),
        ("5x5 -o absent/p.pdf", 2, "folder does not exist"),
        ("grid.txt -o grid.txt", 2, "already reads"),
        ("grid.txt", 2, "NO FILL: this grid has no fill: no word fits ΞΞ."),
        ("5x5 --timeout 0", 3, "UNDECIDED: time ran out"),
    ],
)
def test_a_failed_run_says_why_and_touches_no_file(run, arguments, code, message):
    Path("p.pdf").write_text("%PDF-old")
    Path("grid.txt").write_text("ξξ.")
    assert message in run(f"make {arguments} --effort 1 -o p.pdf", code).err
    assert {path.read_text() for path in Path().iterdir()} == {"%PDF-old", "ξξ."}


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("λ...ς", "ΛΟΓΟΣ ΛΑΓΟΣ"),
        ("λ?γός", "ΛΟΓΟΣ ΛΑΓΟΣ"),
        ("λα*", "ΛΑΓΟΣ ΛΑΟΣ"),
        ("'λ[αι]\\wς|ν.*'", "ΝΕΡΟ ΛΑΟΣ"),
        ("'λαγ?ος' --regex", "ΛΑΓΟΣ ΛΑΟΣ"),
        ("'*' --min-score 20 --exclude νερό -n 1", "ΛΟΓΟΣ"),
        ("κ...", ""),
    ],
)
def test_words_are_looked_up_best_first(run, pattern, found):
    Path("w.txt").write_text("λόγος;30\nλαγός;20\nλαός;10\nνερό;40\nκώλο;50")
    assert run(f"words {pattern} --words w.txt").out.split() == found.split()


def test_words_follows_the_alphabet_of_the_pattern(run):
    assert run("words crossw?rd").out == "CROSSWORD\n"
    assert "not a regular expression" in run("words '('", 2).err
    assert "time ran out" in run("words '(.*)*(.*)*(.*)*\\d' --timeout 0.05", 3).err


def test_a_draft_loses_nothing_on_its_way_through_the_clue_sheet(run):
    clues = {((0, 0), True): "Mine"}
    draft = Manuscript(("CAT#...",), clues=clues, title="Mini", circles=frozenset({(0, 0)}))
    Path("d.ipuz").write_bytes(render_crossword(draft, "ipuz"))
    Path("w.txt").write_text("qzx")
    output = run("make d.ipuz --words w.txt -o p.ipuz")
    before = read()
    type_clues("Typed")
    run(rebuilding(output))
    assert read() == before | {"clues": {"Across": [[1, "Mine"], [2, "Typed"]], "Down": []}}
    run("make p.ipuz --keep -o q.ipuz")
    assert read("q.ipuz") == read()


def test_words_are_spelt_by_the_language_named(run):
    Path("w.csv").write_text("word,clue\nécole,Une école\ncœur,Il bat\nCO2,Un gaz")
    run("make --style freeform --words w.csv --language fr --effort 1 -o p.ipuz")
    assert sorted(c for each in read()["clues"].values() for _, c in each) == [
        "Il bat",
        "Une école",
    ]
    assert run("words 'é*' --words w.csv --language fr").out == "ECOLE\n"
    assert run("words --words w.csv --left-out").out.startswith("w.csv:4\tCO2\t")


@pytest.mark.parametrize("slot", ["1a", "'1 Across'", "'1,2 across'"])
def test_words_lists_a_slots_candidates_best_first(run, slot):
    Path("g.txt").write_text("...\n##.\n##e")
    Path("w.txt").write_text("cat;10\ntie;5\ndog;90\ncow;20\nwoe;5")
    assert run(f"words --grid g.txt --slot {slot} --words w.txt").out.split() == ["COW", "CAT"]
    assert "it has 2 down" in run("words --grid g.txt --slot 1d --words w.txt", 2).err
