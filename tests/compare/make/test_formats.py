import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import puz
import pytest
from pypdf import PdfReader

from compare import InputError
from compare.make.api import finish_crossword, make_crossword, render_crossword
from puzzles.crossword.published import read_published
from puzzles.source import Source

MARKUP = "</script><b>x & y</b>"


def clued(grid, clues):
    table = "word\tclue\n" + "".join(f"{word}\t{clue}\n" for word, clue in clues.items())
    return finish_crossword(grid, words=Source.from_text(table, "words.tsv"))


@pytest.fixture(scope="module")
def english():
    return clued("cat\no#o\nwry", {"cat": MARKUP, "wry": "Dry — very", "cow": "Moo", "toy": "Fun"})


@pytest.fixture(scope="module")
def greek():
    clues = {"φως": "Διώχνει το σκοτάδι", "ζώο": "Μέλος της πανίδας", "ώρα": "Εξήντα λεπτά"}
    return clued("φως#ζωο\n#ρ#####\n#α#####", clues)


def pages(puzzle, **look):
    return PdfReader(io.BytesIO(render_crossword(puzzle, "pdf", **look))).pages


def squeezed(text):
    return "".join(text.split())


def test_a_pdf_has_embedded_fonts_and_keeps_its_answers_for_the_last_page(greek):
    first, key = pages(greek, title="Τίτλος", author="Ϊώ", paper="letter")
    assert (first.mediabox.width, first.mediabox.height) == (612, 792)
    for expected in ("Τίτλος", "Ϊώ", "ΟΡΙΖΟΝΤΙΑ", "ΚΑΘΕΤΑ", "Διώχνει το σκοτάδι"):
        assert expected in first.extract_text()
    assert "Φ" not in first.extract_text()
    assert "Φ" in key.extract_text()
    fonts = [font.get_object() for font in first["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize("style", ["classic", "scandinavian"])
@pytest.mark.thorough
def test_clues_of_any_length_are_printed_whole_and_on_the_page(style):
    puzzle = make_crossword("7x7", style=style, effort=1)
    clues = ["άέή ϊΰ " * 900, "Ω" * 200, "Πολύ μακρύς ορισμός " * 9]
    entries = [replace(e, clue=clue) for e, clue in zip(puzzle.entries, clues, strict=False)]
    puzzle = replace(puzzle, entries=(*entries, *puzzle.entries[3:]), credit=None)
    places = []

    def note(text, matrix, text_matrix, font, size):
        places.append(text_matrix[4:] if text.strip() else (100, 100))

    text = squeezed("".join(page.extract_text(visitor_text=note) for page in pages(puzzle)))
    assert all(squeezed(entry.clue or "") in text for entry in puzzle.entries)
    assert all(30 < x < 560 and 30 < y < 810 for x, y in places)


def test_a_letter_that_the_font_lacks_is_an_error(greek):
    with pytest.raises(InputError, match="U\\+732B"):
        render_crossword(greek, "pdf", title="猫")


def test_greek_papers_number_by_row_and_column(greek):
    text = render_crossword(greek, "txt", numbering="rows").decode()
    assert "ΟΡΙΖΟΝΤΙΑ\n  1. Διώχνει το σκοτάδι — Μέλος της πανίδας\n" in text
    assert "ΚΑΘΕΤΑ\n  2. Εξήντα λεπτά\n" in text


def test_clues_stay_text(english):
    svg = ElementTree.fromstring(render_crossword(english, "svg", title="<&\x07>"))
    assert MARKUP in list(svg.itertext())
    assert MARKUP in pages(english)[0].extract_text()
    assert MARKUP not in render_crossword(english, "html", title=MARKUP).decode()


def test_ipuz_has_numbers_escaped_clues_and_reads_back_as_a_grid(english):
    content = render_crossword(english, "ipuz")
    document = json.loads(content)
    assert document["puzzle"] == [[1, 0, 2], [0, "#", 0], [3, 0, 0]]
    assert document["solution"][2] == ["W", "R", "Y"]
    assert document["clues"]["Down"] == [[1, "Moo"], [2, "Fun"]]
    assert document["clues"]["Across"][0][1] == "&lt;/script&gt;&lt;b&gt;x &amp; y&lt;/b&gt;"
    assert read_published(Source.from_bytes(content, "a.ipuz")).rows == ("...", ".#.", "...")


def test_puz_pairs_each_clue_with_its_entry_and_refuses_greek(english, greek):
    content = render_crossword(english, "puz")
    numbering = puz.load(content).clue_numbering()
    assert [(c["num"], c["clue"]) for c in numbering.across] == [(1, MARKUP), (3, "Dry -- very")]
    assert [c["clue"] for c in numbering.down] == ["Moo", "Fun"]
    assert read_published(Source.from_bytes(content, "a.puz")).rows == ("...", ".#.", "...")
    with pytest.raises(InputError, match=r"Greek letters.*\.ipuz"):
        render_crossword(greek, "puz")


def test_a_british_ipuz_asks_for_its_lengths_to_be_shown(english):
    assert "showenumerations" not in json.loads(render_crossword(english, "ipuz"))
    british = replace(english, style="british")
    assert json.loads(render_crossword(british, "ipuz"))["showenumerations"]


def test_a_missing_clue_stays_empty():
    puzzle = finish_crossword("xqzzy", words="en")
    assert json.loads(render_crossword(puzzle, "ipuz"))["clues"]["Across"] == [[1, ""]]
    assert "ACROSS\n  1.\n" in render_crossword(puzzle, "txt").decode()


def test_a_diagramless_grid_shows_no_block(english):
    svg = ElementTree.fromstring(render_crossword(english, "svg", variant="diagramless"))
    assert "#000000" not in {box.get("fill") for box in svg.findall(".//{*}rect")}
    assert "█" not in render_crossword(english, "txt", variant="diagramless").decode()


def test_a_codeword_has_a_number_for_each_letter_and_no_clues(english):
    document = json.loads(render_crossword(english, "ipuz", variant="codeword"))
    labels = [c["cell"] if isinstance(c, dict) else c for row in document["puzzle"] for c in row]
    pairs = set(zip("".join(english.rows), labels, strict=True))
    assert len(pairs) == len(set(labels)) == len(set("".join(english.rows)))
    assert "Moo" not in pages(english, variant="codeword")[0].extract_text()


def test_a_codeword_gives_away_a_letter_that_could_be_another():
    words = Source.from_text("batter\nmatter")
    assert "B" in finish_crossword("batter", words=words).starters


def test_a_few_lines_too_many_do_not_cost_a_page(english):
    entries = tuple(replace(entry, clue="word " * 500) for entry in english.entries)
    *puzzle, _ = pages(replace(english, entries=entries))
    assert len(puzzle) == 2
    assert sum(page.extract_text().split().count("word") for page in puzzle) == 4 * 500
