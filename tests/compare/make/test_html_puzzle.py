import shutil

import pytest

from compare.make.api import Manuscript, finish_crossword, make_crossword, render_crossword
from puzzles.source import Source

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH")

MARKUP = "</script><b>x & y</b>"
PHONE = {"width": 360, "height": 560}
GREEK = Manuscript(
    ("ΦΩΣ#ΖΩΟ", "#Ρ#####", "#Α#####"), clues={((0, 4), True): "Μέλος της πανίδας"}, title=MARKUP
)
ENGLISH = Manuscript(
    ("EARTH", "G####", "G####"), clues={((0, 0), True): "Our planet", ((0, 0), False): "It is laid"}
)


@pytest.fixture(scope="module")
def tab():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport=PHONE)


@pytest.fixture
def solve(tab, tmp_path):
    def solve(puzzle):
        path = tmp_path / "puzzle.html"
        made = finish_crossword(puzzle) if isinstance(puzzle, Manuscript) else puzzle
        path.write_bytes(render_crossword(made, "html"))
        tab.goto(path.as_uri())
        return tab

    yield solve
    tab.evaluate("localStorage.clear()")


def letters(page):
    return page.eval_on_selector_all(
        "#grid input", "all => all.map(it => it.value || '.').join('')"
    )


@pytest.mark.thorough
def test_it_is_solved_across_a_reload(solve):
    page = solve(GREEK)
    assert page.text_content("h1") == MARKUP
    page.click("#cell-0-0")
    page.keyboard.type("φας")
    page.click("#check")
    assert page.text_content("#status").endswith(" 1")
    page.get_by_role("button", name="Μέλος της πανίδας").click()
    page.keyboard.type("ζώο")
    page.reload()
    page.click("#cell-0-1")
    page.keyboard.press(" ")
    page.keyboard.type("ώρα")
    assert page.text_content("#status") == "Το λύσατε!"


@pytest.mark.thorough
def test_a_whole_answer_is_typed_over_the_letters_that_are_there(solve):
    page = solve(ENGLISH)
    for clue, answer in (("It is laid", "egg"), ("Our planet", "earth")):
        page.get_by_role("button", name=clue).click()
        page.keyboard.type(answer)
    assert letters(page) == "EARTHGG"


def test_a_space_inside_a_phrase_does_not_turn_into_the_crossing_word(solve):
    start = ((0, 0), True)
    page = solve(Manuscript(("ICEAGE", "###T##"), None, {start: "Cold spell"}, {start: "3,3"}))
    page.get_by_role("button", name="Cold spell").click()
    page.keyboard.type("ice age")
    assert letters(page) == "ICEAGE."
    page.click("#cell-0-3")
    page.keyboard.type(" at")
    assert letters(page) == "ICEAGET"


def test_a_look_alike_is_taken_for_its_twin_and_another_foreign_letter_is_explained(solve):
    page = solve(GREEK)
    page.click("#cell-0-4")
    page.keyboard.type("zw")
    assert "ελληνικά" in page.text_content("#status")
    page.keyboard.type("ωo")
    assert letters(page) == "...ΖΩΟ.."


@pytest.mark.parametrize(("language", "word"), [("tr", "kedi"), ("fr", "cœur"), ("de", "bär")])
def test_typing_is_spelt_as_the_grid_is(solve, language, word):
    page = solve(make_crossword(style="freeform", include=[word], language=language, effort=1))
    page.click("#cell-0-0")
    page.keyboard.type(word)
    assert page.text_content("#status") == "Solved!"


def test_with_no_language_accents_make_no_difference(solve):
    page = solve(finish_crossword("EÉÉŒ", words=Source.from_text("eééœ")))
    page.click("#cell-0-0")
    page.keyboard.type("ééeœ")
    assert page.text_content("#status") == "Solved!"


def test_a_word_is_spread_over_its_cells_while_it_is_composed(solve):
    page = solve(ENGLISH)
    page.click("#cell-0-0")
    keyboard = page.context.new_cdp_session(page)
    for text in ("e", "eart", "ear"):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **caret})
    assert page.get_attribute(".cell:has(#cell-0-0)", "data-composed") == "E"
    assert letters(page).endswith("AR....")
    keyboard.send("Input.insertText", {"text": "ear"})
    page.keyboard.type("th")
    assert letters(page) == "EARTH.."


def test_solved_and_the_cell_are_seen_on_a_phone_however_tall_the_grid(solve):
    page = solve(finish_crossword("\n".join("AB" * 12), words=Source.from_text("cat")))
    page.click("#cell-23-0")
    for _ in range(23):
        page.keyboard.press("ArrowUp")
        banner, cell = (page.locator(it).bounding_box() for it in ("#current", ":focus"))
        assert cell["y"] >= banner["y"] + banner["height"]
    page.keyboard.insert_text("AB" * 12)
    page.evaluate("scrollTo(0, 0)")
    box = page.locator("#status").bounding_box()
    assert page.text_content("#status") == "Solved!"
    assert 0 <= box["y"] <= PHONE["height"] - box["height"]


def test_scandinavian_clues_are_listed_where_the_blocks_are_too_small_for_them(solve):
    puzzle = make_crossword("7x7", style="scandinavian", effort=1)
    page = solve(puzzle)
    shown = """all => all.filter(it => it.checkVisibility())
        .map(it => [it.textContent, parseFloat(getComputedStyle(it).fontSize)])"""
    for size in ({"width": 1200, "height": 900}, PHONE):
        page.set_viewport_size(size)
        clues, heights = zip(*page.eval_on_selector_all("[data-entries] span", shown), strict=True)
        assert sorted(clues) == sorted(entry.clue for entry in puzzle.entries)
        assert min(heights) >= 9
