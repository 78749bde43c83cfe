"""The page in a real browser, against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import HIDDEN_DEAD_END, ONE_SOLUTION, SOLVED, wait_until

MARKUP = "<img src=x onerror=alert(1)>"
NEEDS_BACKTRACKING = (
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
)


def file(name, text):
    return {"name": name, "mimeType": "", "buffer": text.encode()}


def load(tab, field, text):
    tab.field(field).fill(text)
    tab.press("Load text")


def empty_crossword(tab, rows, columns):
    tab.field("rows").fill(str(rows))
    tab.field("columns").fill(str(columns))
    tab.press("Empty grid")


def agrees(tab, outcome):
    tab.field("timeout").fill("300")
    tab.press("Compare")
    expect(tab.panel.locator(".verdict b")).to_have_text("AGREE")
    assert {"backtrack", "cpsat", "sat"} <= tab.outcomes().keys()
    assert set(tab.outcomes().values()) == {outcome}


def to_the_end(tab):
    tab.field("position").press("End")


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
    assert re.fullmatch("[Α-Ω]{12}", second := tab.cells())
    assert second != first

    tab.field("format").select_option("txt")
    with tab.page.expect_download() as saved:
        tab.press("Download")
    assert second[:4] in saved.value.path().read_text("utf-8").replace(" ", "")
    tab.field("format").select_option("puz")
    tab.press("Download")
    expect(tab.alert).to_contain_text("ipuz")
    assert tab.cells() == second


@pytest.mark.parametrize(
    ("name", "dealer", "route", "button", "outcome"),
    [
        ("crossword", "New grid", "design", "Fill", "Filled with"),
        ("sudoku", "Generate", "generate", "Solve", "The solution is unique"),
        ("sliding", "Shuffle", "generate", "Solve", "The shortest path"),
    ],
)
def test_an_early_click_waits_for_the_puzzle_on_its_way(
    visit, name, dealer, route, button, outcome
):
    tab = visit(name)
    held, asked = [], []
    tab.page.route(f"**/{route}", lambda request: held.append(request))
    tab.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    with tab.page.expect_request(f"**/{route}"):
        tab.button(dealer).click()
    tab.button(button).click()
    expect(tab.message).not_to_contain_text(button[:4], timeout=1000)
    held[0].continue_()
    tab.settle()
    expect(tab.message).to_contain_text(outcome, timeout=1000)
    assert asked == [route, button.lower()]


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


def test_a_crossword_from_ones_own_list_is_watched_compared_and_blamed(visit):
    tab = visit("crossword")
    empty_crossword(tab, 2, 2)
    tab.field("words").select_option(label="Your own…")
    tab.field("upload").set_input_files(file("mine.txt", f"ab\ncd\nac\nbd\n{MARKUP}\n"))
    tab.press("Fill")
    assert tab.cells() in ("ABCD", "ACBD")
    expect(tab.panel.get_by_role("list", name="Notes")).to_contain_text(MARKUP)
    agrees(tab, "solved")
    tab.press("Watch")
    tab.field("position").press("Home")
    assert tab.cells() == "...."
    to_the_end(tab)
    assert tab.cells() in ("ABCD", "ACBD")

    tab.cell(1, 1).press("z")
    tab.press("Fill")
    expect(tab.message).to_contain_text("has no fill")
    expect(tab.cell(1, 1)).to_have_attribute("aria-invalid", "true")
    expect(tab.cell(2, 2)).not_to_have_attribute("aria-invalid", "true")
    assert tab.cells() == "Z..."


def test_a_sudoku_is_typed_marked_pasted_and_solved(visit):
    tab = visit("sudoku")
    tab.press("Solve")
    expect(tab.message).to_contain_text("is unique")
    tab.press("Clear")
    tab.cell(1, 1).click()
    tab.page.keyboard.type("5 x5")
    expect(tab.message).to_contain_text("row 1 has 5 twice")
    expect(tab.panel.locator(".blamed")).to_have_count(2)
    load(tab, "puzzle", "123")
    expect(tab.field("puzzle")).to_have_attribute("aria-invalid", "true")
    assert tab.cells() == "5.5".ljust(81, ".")
    tab.cell(1, 3).press("Delete")
    tab.press("Solve")
    expect(tab.message).to_contain_text("not unique")

    tab.page.context.grant_permissions(["clipboard-write"])
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", ONE_SOLUTION)
    tab.cell(1, 1).press("ControlOrMeta+v")
    expect(tab.panel.get_by_role("gridcell")).to_have_count(16)
    tab.press("Solve")
    assert tab.cells() == SOLVED
    load(tab, "puzzle", HIDDEN_DEAD_END)
    agrees(tab, "unsolvable")


def test_a_large_sudoku_takes_two_digits(visit):
    tab = visit("sudoku")
    tab.field("size").select_option("16")
    tab.cell(1, 1).click()
    tab.page.keyboard.type("1610")
    tab.page.keyboard.type("7")
    assert [tab.cell(1, column).input_value() for column in (1, 2, 3)] == ["16", "10", "7"]


def test_watch_pauses_steps_and_ends_at_the_solution(visit):
    tab = visit("sudoku")
    load(tab, "puzzle", NEEDS_BACKTRACKING)
    tab.press("Watch")
    expect(tab.caption).to_contain_text("Step")
    tab.press("Pause")
    tab.field("position").press("Home")
    tab.press("Step")
    expect(tab.caption).to_contain_text(re.compile(r"Step 1 of [\d,]+\. Choose"))
    tab.press("Step")
    assert tab.cells().count(".") == NEEDS_BACKTRACKING.count(".") - 1
    tab.press("Close")
    assert tab.cells() == NEEDS_BACKTRACKING

    load(tab, "puzzle", HIDDEN_DEAD_END)
    tab.press("Watch")
    to_the_end(tab)
    assert tab.cells() == HIDDEN_DEAD_END


def test_sliding_tiles_are_played_and_solved(visit):
    tab = visit("sliding")
    counter = tab.panel.locator(".counter")
    load(tab, "board", "1 2 3\n4 0 6\n7 5 8")
    tab.panel.get_by_role("application").press("ArrowUp")
    tab.panel.get_by_role("button", name="Tile 8").click()
    expect(tab.message).to_have_text("Solved in 2 moves.")

    load(tab, "board", "0 2 3\n1 5 6\n4 7 8")
    tab.press("Solve")
    expect(tab.message).to_contain_text("The shortest path has 4 moves")
    expect(counter).to_have_text("Moves 4")
    expect(tab.panel.locator(".tile.home")).to_have_count(8)
    agrees(tab, "solved")
    expect(tab.panel.locator(".verdict")).to_contain_text("shortest in 4 moves")

    tab.field("scramble").select_option("unsolvable")
    tab.press("Shuffle")
    tab.press("Solve")
    expect(tab.message).to_contain_text("Unsolvable: by parity")


def test_sliding_tiles_have_a_pocket_labels_and_a_picture(visit):
    tab = visit("sliding")
    tab.field("pocket").check()
    tab.settle()
    tab.field("look").select_option("labels")
    tab.panel.get_by_role("application").press("ArrowLeft")
    expect(tab.button("Tile 1,1: in the pocket")).to_be_visible()
    tab.press("Solve")
    expect(tab.caption).to_have_text("Move 1 of 1: tile 1,1 slides right.")

    posts = []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    tab.field("look").select_option("picture")
    tab.field("picture").set_input_files(file("notes.png", "not a picture"))
    expect(tab.alert).to_contain_text("cannot show that file")
    picture = {"name": "page.png", "mimeType": "image/png", "buffer": tab.page.screenshot()}
    tab.field("picture").set_input_files(picture)
    expect(tab.panel.locator(".tile img")).to_have_count(9)
    assert not posts


def test_a_slow_answer_does_not_overwrite_what_is_being_typed(visit):
    tab = visit("sliding")
    held = []
    tab.page.route("**/generate", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/generate"):
        tab.field("rows").fill("4")
        tab.field("columns").fill("5")
    # Playwright runs its handlers only while it is being called.
    wait_until(lambda: tab.page.evaluate("true") and held)
    held[0].continue_()
    expect(tab.panel.locator(".tile")).to_have_count(11)
    expect(tab.field("columns")).to_have_value("5")


def test_cancel_frees_the_server_for_more_work(visit, endless_board):
    tab = visit("sliding")
    load(tab, "board", endless_board)
    for _ in range(5):  # One more than the server runs at once.
        with tab.page.expect_response(lambda response: response.ok):
            tab.button("Solve").click()
        expect(tab.panel.get_by_role("progressbar")).to_be_visible()
        tab.press("Cancel")
        expect(tab.message).to_have_text("Cancelled.")
    expect(tab.button("Solve")).to_be_focused()
    tab.button("Compare").click()
    expect(tab.panel.get_by_role("table")).to_contain_text("running")
    tab.page.keyboard.press("Escape")
    expect(tab.panel.get_by_role("table")).to_contain_text("stopped")
    expect(tab.panel.locator(".verdict")).to_be_empty()


def test_commands_show_each_words_role(visit):
    tab = visit("command")
    expect(tab.panel.locator("[data-role=tool] b")).to_have_text("верёвкой")
    agrees(tab, "solved")
    for example in tab.panel.locator(".examples button").all():
        example.click()
        tab.settle()
        assert re.match(r"\d+ reading", tab.message.inner_text())
    tab.field("sentence").fill(f"возьми {MARKUP}")
    tab.field("sentence").press("Enter")
    expect(tab.message).to_contain_text("Not understood")
    tab.field("sentence").fill("")
    tab.press("Parse")
    expect(tab.alert).to_contain_text("no sentence")
    tab.panel.get_by_text("Words that it knows").click()
    expect(tab.panel.locator(".vocabulary")).to_contain_text("привязать")


def test_every_tab_is_reached_by_keyboard_and_fits_a_phone(visit):
    tab = visit("crossword")
    tab.page.set_viewport_size({"width": 360, "height": 700})
    tab.page.get_by_role("tab", name="Crossword").focus()
    for name in ("Sudoku", "Sliding", "Commands", "Crossword"):
        tab.page.keyboard.press("ArrowRight")
        expect(tab.panel).to_have_accessible_name(name)
        tab.settle()
        too_wide = tab.page.locator("html, .scroller, button").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML)"
        )
        assert not too_wide
