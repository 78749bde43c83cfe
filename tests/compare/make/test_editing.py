import io
import json
from dataclasses import replace
from itertools import product
from random import Random

import puz
import pytest
from pypdf import PdfReader

from compare import InputError, NoFill
from compare.make.api import (
    Manuscript,
    finish_crossword,
    make_crossword,
    open_crossword,
    render_crossword,
    slot_candidates,
)
from puzzles.source import Source

CLUES = {
    ((0, 0), True): "It says “meow” — a cat",
    ((1, 0), True): "x < y & <i>z</i> →",
    ((2, 0), True): "",
    ((0, 0), False): "Moo",
    ((0, 1), False): "Exist",
    ((0, 2), False): "Dry hay",
}
MINI = Manuscript(
    ("CAT", "ORE", "WED"),
    clues=CLUES,
    title="Mini",
    author="Zoë",
    copyright="© Zoë",
    about="Mind the circles",
    circles=frozenset({(0, 1), (1, 1)}),
    given=frozenset({(1, 1), (2, 2)}),
)


def listed(text):
    return Source.from_text(text, "words.csv")


def through(puzzle, extension="ipuz"):
    return Source.from_bytes(render_crossword(puzzle, extension), f"puzzle.{extension}")


@pytest.mark.parametrize(
    ("extension", "changes"),
    [
        ("puz", {}),
        ("ipuz", {}),
        ("ipuz", {"title": "", "variant": "diagramless"}),
        ("ipuz", {"intro": "First this", "lengths": {((0, 0), True): "1-2"}, "style": "american"}),
    ],
)
def test_a_finished_puzzle_comes_back_from_a_file_unchanged(extension, changes):
    manuscript = replace(MINI, **changes)
    assert open_crossword(through(finish_crossword(manuscript), extension)) == manuscript


@pytest.mark.parametrize(
    "options", [{"style": "scandinavian", "size": "7x7"}, {"style": "freeform"}]
)
def test_a_made_puzzle_keeps_its_style_and_credit_through_ipuz(options):
    made = make_crossword(**options, include=["νερό"], effort=1)
    again = finish_crossword(through(made))
    assert again.credit
    assert open_crossword(through(made)) == made.manuscript == again.manuscript


@pytest.mark.thorough
def test_a_draft_is_saved_and_then_filled_with_all_that_still_holds():
    clues = {((0, 0), True): "My own", ((1, 0), True): "Not there yet"}
    draft = replace(MINI, rows=("CAT", "...", "..."), clues=clues, given=frozenset())
    assert open_crossword(through(draft)) == draft
    puzzle = make_crossword(grid=through(draft), words="en", effort=1)
    assert puzzle.details() == draft.details()
    assert puzzle.entries[0].clue == "My own"
    assert puzzle.entries[1].clue != "Not there yet"
    assert "not kept" in puzzle.notes[0]
    assert "Not there yet" in puzzle.notes[0]
    with pytest.raises(InputError, match="only as ipuz"):
        render_crossword(draft, "pdf")
    with pytest.raises(InputError, match="not finished"):
        finish_crossword(through(draft))


def test_what_a_file_has_beyond_a_puzzle_is_named():
    document = json.loads(render_crossword(MINI, "ipuz")) | {"editor": "Ed", "org.else:mood": 1}
    notes = finish_crossword(Source.from_text(json.dumps(document), "p.ipuz")).notes
    assert notes == ("not kept: its `editor`", "not kept: its `org.else:mood`")


def test_circles_given_letters_and_notes_are_printed():
    puzzle = finish_crossword(MINI)
    assert render_crossword(puzzle, "svg").count(b"<circle") == 2
    assert render_crossword(puzzle, "html").count(b'"cell circled"') == 2
    assert "|2 ○|" in render_crossword(puzzle, "txt").decode()
    page = PdfReader(io.BytesIO(render_crossword(puzzle, "pdf"))).pages[0].extract_text()
    assert all(text in page for text in ("Mini", "© Zoë", "Mind the circles", "R\n"))


def test_a_file_of_clues_overrides_a_kept_one_but_a_word_list_does_not():
    others = listed("word,clue\ncow,Milk giver")
    assert finish_crossword(MINI, words=others).entries[3].clue == "Moo"
    assert finish_crossword(MINI, clues=others).entries[3].clue == "Milk giver"


def test_a_word_may_stand_twice_only_if_its_setter_clued_it_twice():
    twice = Manuscript(("DOVE#DOVE",), clues={((0, 0), True): "Bird", ((0, 5), True): "Plunged"})
    assert [entry.clue for entry in finish_crossword(twice).entries] == ["Bird", "Plunged"]
    with pytest.raises(NoFill, match="given twice"):
        finish_crossword(replace(twice, clues={}))


@pytest.mark.parametrize("extension", ["txt", "svg", "html", "puz"])
def test_phrases_show_their_lengths_once(extension):
    words = listed("word,clue\nice cream,Cold treat\nx-ray,Bone picture (1-3)\ncat,Pet")
    puzzle = make_crossword(style="freeform", words=words, effort=1)
    content = render_crossword(puzzle, extension)
    assert b"Cold treat (3,5)" in content
    assert b"Bone picture (1-3)" in content
    assert b"(1-3) (1-3)" not in content
    assert b"Pet (3)" not in content


@pytest.mark.parametrize(
    ("clue", "version", "written"),
    [("Tom’s “kind”…", b"1.3", 'Tom\'s "kind"...'), ("Tom’s ★", b"2.0", "Tom’s ★")],
)
def test_puz_is_of_the_old_version_unless_more_than_punctuation_is_lost(clue, version, written):
    manuscript = Manuscript(("CAT",), clues={((0, 0), True): clue})
    file = puz.load(render_crossword(manuscript, "puz"))
    assert (file.version, file.clues) == (version, [written])


def test_a_script_that_would_be_printed_backwards_is_refused():
    with pytest.raises(InputError, match="right to left"):
        make_crossword(style="freeform", include=["שלום"])


def test_a_slots_candidates_are_those_that_brute_force_allows():
    random, counts = Random(0), set()
    for _ in range(40):
        words = random.sample(["".join(word) for word in product("ΞΨΖ", repeat=3)], 7)
        allowed = {
            top
            for top, *downs in product(words, repeat=4)
            if len({top, *downs}) == 4
            and "".join(down[0] for down in downs) == top
            and downs[1][2] == "Ξ"
        }
        found = slot_candidates("...\n...\n.Ξ.", (0, 1), True, words=listed("\n".join(words)))
        assert {candidate.word for candidate in found} == allowed
        counts.add(min(len(found), 2))
    assert counts == {0, 1, 2}
