import base64

import pytest

from compare.make import api as make
from compare.make.deadline import Deadline
from solvers.crossword.construct.monitor import OutOfTime

SQUARE = "AB\nCD"


def upload(text, encoding="utf-8", **fields):
    return {"upload": base64.b64encode(text.encode(encoding)).decode(), **fields}


WORDS = upload("ab\ncd\nac\nbd\n")


@pytest.mark.parametrize(
    ("action", "fields", "field", "cause"),
    [
        ("design", {"rows": 101}, "rows", "to 100"),
        ("design", {"blocks": 99}, "blocks", "0 to 60"),
        ("design", {"style": "british", "rows": 12}, "rows", "odd sides"),
        ("design", {"style": "freeform"}, "words", "upload a list"),
        ("fill", {"grid": "..\n.Q"}, "grid", "row 2: Q in column 2 is a Latin letter"),
        ("fill", {"grid": "..\n.Q"}, "grid", "choose a list with “Word list”"),
        ("fill", {"grid": ".#\n#."}, "grid", "no room"),
        ("fill", {"grid": "." * 101}, "grid", "100"),
        ("fill", {"grid": "..", "upload": "?"}, "upload", "base64"),
        ("fill", {"grid": "..", **upload("λέξη", "cp1253")}, "upload", "“Encoding”"),
        ("fill", {"grid": "..", **upload("ab", filename="a.xlsx")}, "upload", "workbook"),
        ("fill", {"grid": "..", **upload("ab"), "encoding": "rot13"}, "encoding", "one of"),
        ("download", {"grid": "ΑΒ\nΓΔ", "format": "puz"}, "format", "ipuz"),
        ("download", {"grid": "ΑΒ\nΓ.", "format": "pdf"}, "grid", "empty cells"),
        ("download", {"grid": "ΑΒ", "format": "txt", "clues": [{}]}, "clues", "a list of {cell"),
        ("download", {"grid": "ΑΒ", "format": "txt", "circles": [[0]]}, "circles", "[row, column]"),
        ("reopen", {"puzzle": base64.b64encode(b"{").decode()}, "puzzle", "JSON"),
        ("reopen", {"puzzle": "JVBERi0=", "filename": "a.pdf"}, "puzzle", "only ipuz and .puz"),
        ("candidates", {"grid": "..", "row": -1, "column": 0}, "row", "0 to 99"),
        ("clues", {"answers": [""]}, "answers", "a list of"),
        ("download", {"grid": "ΑΑ\nΑΑ", "format": "pdf"}, "grid", "twice"),
    ],
)
def test_bad_input_names_its_field_and_cause(client, action, fields, field, cause):
    response = client.post(f"/api/crossword/{action}", json=fields)
    assert (response.status_code, response.json["field"]) == (400, field)
    assert cause in response.json["error"]


def test_an_upload_is_read_in_its_encoding_and_its_faults_are_noted_once(events):
    words = upload("λέξη\nλέξη\n", "cp1253") | {"encoding": "cp1253"}
    note, result = events("crossword/fill", grid="....", **words)
    assert "1 repeated" in note["text"]
    assert result["fill"] == "ΛΕΞΗ"


def test_the_solvers_get_every_uploaded_word(ask):
    """Even one that could pass for the heading of a column."""
    result = ask("crossword/watch", grid="....", **upload("zebra\nhorse\nword\n"))
    assert result["run"]["outcome"] == "solved"


def test_no_fill_comes_with_the_cells_to_blame(ask):
    result = ask("crossword/fill", grid="..#...", **WORDS)
    assert (result["outcome"], result["fill"]) == ("unsolvable", None)
    assert result["marks"] == [[0, 3], [0, 4], [0, 5]]


@pytest.mark.parametrize(
    ("grid", "words", "wording"),
    [
        ("....", "cat", "“Word list” set to en: these slots"),
        ("...\n...", "cat", "'advice': ['“Style” set to freeform"),
        ("....", "cat\nshit", "a block in the slot"),
        ("...", "cat\nshit", "; the command line’s --allow-offensive keeps them"),
    ],
)
def test_advice_is_about_the_page_and_not_the_command_line(events, grid, words, wording):
    said = str(events("crossword/fill", grid=grid, **upload(words)))
    assert wording in said
    assert "--" not in said.replace(wording, "")


def test_a_fill_that_was_cut_short_says_so_in_the_pages_words(events, monkeypatch):
    def report(self, doing, share):
        if doing == "improving the fill":
            raise OutOfTime

    monkeypatch.setattr(Deadline, "report", report)
    note, result = events("crossword/fill", grid="...\n...\n...")
    assert result["outcome"] == "solved"
    assert "raise “Seconds to fill”" in note["text"]


def test_giving_up_is_never_unsolvable(ask, monkeypatch):
    def give_up(**options):
        raise make.NoFill("the search gave up", proved=False)

    monkeypatch.setattr(make, "make_crossword", give_up)
    assert ask("crossword/fill", grid="..", **WORDS)["outcome"] == "undecided"


def test_freeform_lays_out_the_upload(ask):
    grid = ask("crossword/design", style="freeform", **upload("horse\nsheep\n"))["grid"]
    assert sum(map(str.isalpha, grid)) == 9


@pytest.mark.parametrize("extension", make.FORMATS)
def test_a_download_is_what_make_writes(ask, extension):
    result = ask("crossword/download", grid=SQUARE, format=extension, title="Pairs", **WORDS)
    start = {"pdf": b"%PDF", "puz": b"ACROSS&DOWN", "svg": b"<svg"}.get(extension, b"Pairs")
    assert result["name"] == f"crossword.{extension}"
    assert start in base64.b64decode(result["content"])


def test_a_grid_that_has_left_its_style_is_still_written(ask):
    result = ask("crossword/download", grid=SQUARE, format="txt", style="british", **WORDS)
    assert result["style"] is None


@pytest.mark.parametrize("grid", ["CAT\nORE\nWED", "CAT\nO..\nW.#", "ДОМ\n###\nКОТ"])
def test_a_manuscript_goes_to_ipuz_and_back_unchanged(ask, grid):
    clue = {"cell": [0, 0], "across": True, "text": "<b>Mine</b> & yours", "lengths": "1,2"}
    texts = {name: f"The <{name}>" for name in ("title", "author", "copyright", "intro", "about")}
    manuscript = {"grid": grid, "circles": [[0, 1]], "given": [[0, 0]], **texts}
    saved = ask("crossword/download", format="ipuz", clues=[clue], **manuscript)
    opened = ask("crossword/reopen", puzzle=saved["content"], filename=saved["name"])
    # The credit for any shipped clues follows the setter's own notes.
    back = {name: opened[name] for name in manuscript} | {"about": opened["about"].split("\n")[0]}
    assert (back, opened["clues"][0], opened["lost"]) == (manuscript, clue, [])
    again = {name: opened[name] for name in (*manuscript, "clues", "style", "variant")}
    assert ask("crossword/download", format="ipuz", **again)["content"] == saved["content"]


def test_every_entry_that_is_left_out_is_named_to_every_request(ask, events):
    words = upload("".join(f"r2d{number}\n" for number in range(30)) + "Halley's comet\nab\n")
    left_out = ask("crossword/examine", **words)["left_out"]
    assert [entry["text"] for entry in left_out] == [f"r2d{number}" for number in range(30)]
    for action, fields in (("fill", {"grid": ".."}), ("download", {"grid": "AB", "format": "txt"})):
        note, *_ = events(f"crossword/{action}", **fields, **words)
        assert (note["field"], "skipped 30" in note["text"]) == ("upload", True)
