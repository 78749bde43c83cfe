"""The crossword tab in a real browser, against a real server."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

MARKUP = "<img src=x onerror=alert(1)>"
SPACE = """word,clue
galaxy,The Milky Way is one
planet,Mars or Venus
ice giant,Neptune is one
star,
moon,It makes the tides
Apollo 11,First to land
CO2,Most of the air of Mars
fjufjuf,It shares no letter
"""


def empty_crossword(tab, rows, columns):
    tab.field("rows").fill(str(rows))
    tab.field("columns").fill(str(columns))
    tab.press("Empty grid")


def upload(tab, name, text):
    tab.field("words").select_option(label="Your own…")
    tab.choose_file("upload", name, text)


def download(tab, extension):
    tab.field("format").select_option(extension)
    with tab.page.expect_download() as saved:
        tab.press("Download")
    return saved.value.path().read_text("utf-8")


def clues(tab):
    """By the answer and its lengths."""
    rows = tab.panel.locator(".clue-list li").evaluate_all(
        "all => all.map(row => [row.children[1].textContent, row.lastChild.value])"
    )
    return dict(rows)


def clue_box(tab, answer):
    return tab.panel.locator(".clue-list li", has_text=answer).get_by_role("textbox")


def test_a_crossword_is_designed_filled_and_downloaded(visit):
    tab = visit("crossword")
    grid = tab.cells()
    assert (len(grid), set(grid)) == (144, {"#", "."})
    tab.press("Download")
    expect(tab.alert).to_have_text("Fill the grid first.")

    empty_crossword(tab, 3, 4)
    tab.press("Fill")
    first = tab.cells()
    assert re.fullmatch("[Α-Ω]{12}", first)
    tab.press("Another fill")
    second = tab.cells()
    assert re.fullmatch("[Α-Ω]{12}", second)
    assert second != first

    clue_box(tab, second[:4]).fill("Δικός μου")
    printed = download(tab, "txt")
    assert second[:4] in printed
    assert all(clue in " ".join(printed.split()) for clue in clues(tab).values())
    assert "Δικός μου" in printed
    tab.field("format").select_option("puz")
    tab.press("Download")
    expect(tab.alert).to_contain_text("ipuz")
    assert tab.cells() == second


@pytest.mark.thorough
def test_a_crossword_takes_blocks_and_greek_typing(visit):
    tab = visit("crossword")
    empty_crossword(tab, 3, 4)
    tab.cell(3, 4).click()
    tab.cell(1, 1).focus()
    tab.page.keyboard.type("ν")
    keyboard = tab.page.context.new_cdp_session(tab.page)
    dead_key = {"text": "΄", "selectionStart": 1, "selectionEnd": 1}
    keyboard.send("Input.imeSetComposition", dead_key)
    keyboard.send("Input.insertText", {"text": "έ"})
    tab.page.keyboard.type("ος7")
    for key in ("Home", "ArrowDown", "Space", "ArrowRight", "Enter", "q", "w", "Backspace"):
        tab.page.keyboard.press(key)
    typed = "ΝΕΟΣ" + "#Q.." + "...#"
    assert tab.cells() == typed

    tab.press("Fill")
    expect(tab.alert).to_contain_text("Row 2: Q in column 2 is a Latin letter")
    tab.field("rows").fill("101")
    tab.press("New grid")
    expect(tab.field("rows")).to_have_accessible_error_message(re.compile("to 100"))
    assert tab.cells() == typed


@pytest.mark.thorough
def test_a_crossword_from_ones_own_list_is_watched_compared_and_blamed(visit):
    tab = visit("crossword")
    empty_crossword(tab, 2, 2)
    upload(tab, "mine.txt", f"ab\ncd\nac\nbd\n{MARKUP}\n")
    tab.press("Fill")
    assert tab.cells() in ("ABCD", "ACBD")
    expect(tab.panel.get_by_role("list", name="About your word list")).to_contain_text(MARKUP)
    tab.agrees("solved")
    tab.press("Watch")
    tab.replay_to("Home")
    assert tab.cells() == "...."
    tab.replay_to("End")
    assert tab.cells() in ("ABCD", "ACBD")

    tab.cell(1, 1).press("z")
    assert tab.cells() in ("ZBCD", "ZCBD")
    expect(tab.message).to_contain_text("may be no words")
    tab.press("Fill")
    tab.press("Watch")
    expect(tab.message).to_contain_text("has no fill")
    tab.press("Fill")
    expect(tab.cell(1, 1)).to_have_attribute("aria-invalid", "true")
    expect(tab.cell(2, 2)).not_to_have_attribute("aria-invalid", "true")
    assert tab.cells() == "Z..."


@pytest.mark.thorough
def test_typing_and_clicking_lose_nothing(visit):
    tab = visit("crossword")
    tab.field("rows").fill("3")
    tab.field("style").select_option("american")
    expect(tab.field("rows")).to_have_value("3")
    expect(tab.field("columns")).to_have_attribute("placeholder", "15")
    empty_crossword(tab, 2, 8)
    tab.cell(1, 7).click()
    tab.cell(1, 1).focus()
    tab.page.keyboard.type("planetarium ")
    typed = "PLANET#." + "." * 8
    assert tab.cells() == typed
    tab.page.keyboard.type("x")
    expect(tab.message).to_contain_text("too long")
    tab.cell(1, 7).press("x")
    expect(tab.message).to_contain_text("A block is in the way")
    tab.cell(1, 1).click()
    assert tab.cells() == typed

    empty_crossword(tab, 3, 3)
    tab.reload()
    assert tab.cells() == "." * 9
    tab.press("Undo")
    assert tab.cells() == typed
    tab.page.keyboard.press("ControlOrMeta+z")
    assert tab.cells() == "......#." + "." * 8
    tab.page.keyboard.press("ControlOrMeta+Shift+z")
    draft = download(tab, "ipuz")
    tab.press("Empty grid")
    tab.choose_file("puzzle", "draft.ipuz", draft)
    assert tab.cells() == typed


@pytest.mark.thorough
def test_ones_own_words_are_laid_out_clued_and_go_to_ipuz_and_back(visit):
    tab = visit("crossword")
    left_out = tab.panel.get_by_role("list", name="About your word list")
    upload(tab, "space.csv", SPACE)
    tab.field("style").select_option("freeform")
    tab.press("Fill")
    assert clues(tab)["ICEGIANT (3,5)"] == "Neptune is one"
    clue_box(tab, "GALAXY").fill(f"Ours & {MARKUP}")
    clue_box(tab, "MOON").fill("")
    expect(tab.panel.locator(".tally")).to_have_text("4 of 5, 1 missing")
    tab.press("Next missing")
    expect(clue_box(tab, "MOON")).to_be_focused()
    tab.panel.get_by_text("Title and layout").click()
    tab.field("title").fill("Space")
    tab.field("author").fill("Class 5")
    grid, written = tab.cells(), clues(tab)

    tab.reload()
    assert (tab.cells(), clues(tab)) == (grid, written)
    tab.on_a_phone()
    first = download(tab, "ipuz")
    expect(tab.message).to_contain_text("1 missing clue")
    expect(tab.message).to_be_in_viewport(ratio=1)
    for word in ("Apollo 11", "CO2", "FJUFJUF"):
        expect(left_out).to_contain_text(word)
    tab.press("Another fill")
    assert clues(tab) == written | {"MOON (4)": "It makes the tides"}

    tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    tab.reload()
    tab.choose_file("puzzle", "space.ipuz", first)
    assert (tab.cells(), clues(tab)) == (grid, written)
    assert json.loads(first)["author"] == "Class 5"
    assert download(tab, "ipuz") == first
    tab.choose_file("puzzle", "space.ipuz", first[:-20])
    expect(tab.alert).to_contain_text("JSON")
    assert tab.cells() == grid


@pytest.mark.thorough
def test_freeform_follows_the_language_and_its_empty_grid_is_no_upper_limit(visit):
    tab = visit("crossword")
    tab.field("words").select_option("")
    tab.choose_file("upload", "words.txt", "cœur")
    tab.field("style").select_option("freeform")
    tab.press("Fill")
    assert tab.cells() == "CŒUR"
    tab.field("language").select_option("fr")
    tab.press("Fill")
    assert tab.cells() == "COEUR"
    tab.press("Empty grid")
    assert tab.cells() == "." * 144


@pytest.mark.thorough
def test_the_latest_clue_wins_and_a_changed_file_harms_nothing(visit, tmp_path):
    tab = visit("crossword")
    sheet = tmp_path / "class.csv"
    workbook = ROOT / "tests/puzzles/reading/inputs/two_weeks.xlsx"
    upload(tab, workbook.name, workbook.read_bytes())
    tab.reload()
    expect(tab.panel.locator(".left-out")).to_contain_text("skipped the sheet")

    def choose(**written):
        sheet.write_text("".join(f"{word},{clue}\n" for word, clue in written.items()))
        tab.field("upload").set_input_files(sheet)
        tab.settle()

    choose(cat="A small pet", tea="A hot drink")
    tab.field("style").select_option("freeform")
    tab.press("Fill")
    clue_box(tab, "TEA").fill("Typed here")
    choose(cat="It purrs", tea="A hot drink")
    assert clues(tab) == {"CAT (3)": "It purrs", "TEA (3)": "Typed here"}
    sheet.write_text("changed since")
    saved = download(tab, "ipuz")
    assert "It purrs" in saved

    tab.choose_file("puzzle", "p.ipuz", saved)
    choose(cat="A mouser", tea="A hot drink")
    assert clues(tab) == {"CAT (3)": "A mouser", "TEA (3)": "A hot drink"}
    tab.press("Undo")
    choose(γάτα="In another script")
    assert download(tab, "ipuz") == saved


@pytest.mark.thorough
def test_a_kept_word_the_tool_and_a_new_size_all_hold(visit):
    tab = visit("crossword")
    tab.field("rows").fill("5")
    tab.field("columns").fill("6")
    tab.press("Fill")
    assert re.fullmatch("[Α-Ω#]{30}", tab.cells())

    upload(tab, "mine.txt", "cat\ncow\ncup\nbat\nbow")
    tab.choose_file("puzzle", "grid.txt", "CAT\n.##\n.##\n\ncat")
    tab.press("Fill")
    filled = tab.cells()
    tab.reload()
    tab.cell(2, 1).click()
    assert tab.cells() == filled
    tab.press("Words for 1 down")
    offered = tab.panel.get_by_role("list", name="Words that fit").get_by_role("button")
    expect(offered).to_have_text([re.compile("^C")])
    offered.click()
    assert tab.cells() in {"CATO##W##", "CATU##P##"} - {filled}


@pytest.mark.thorough
def test_a_slot_takes_a_candidate_and_download_saves_what_watch_shows(visit):
    tab = visit("crossword")
    empty_crossword(tab, 1, 3)
    upload(tab, "mine.csv", "word,score,clue\ncat,90,It purrs\ncot,50,A bed\ncut,10,A wound\n")
    tab.press("Words for 1 across")
    offered = tab.panel.get_by_role("list", name="Words that fit").get_by_role("button")
    expect(offered).to_have_text(["CAT It purrs", "COT A bed", "CUT A wound"])
    offered.last.click()
    tab.settle()
    assert clues(tab) == {"CUT (3)": "A wound"}

    tab.panel.get_by_label("Clue for 1 across").fill("For that word alone")
    tab.press("Empty grid")
    assert clues(tab) == {"··· (3)": ""}
    tab.panel.get_by_label("Clue for 1 across").fill("For a word that I have in mind")
    upload(tab, "mine.csv", "word,score,clue\ncat,10,It purrs\ncot,90,A bed\n")
    tab.press("Fill")
    assert clues(tab) == {"COT (3)": "A bed"}
    tab.press("Watch")
    tab.replay_to("Home")
    tab.press("Download")
    expect(tab.alert).to_contain_text("no whole fill")
    tab.replay_to("End")
    assert tab.cells() == "CAT"
    assert re.search("It purrs.*CAT", download(tab, "txt"), re.DOTALL)
