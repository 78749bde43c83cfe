"""The page in a real browser, against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import CLASH, HIDDEN_DEAD_END, ONE_SOLUTION, SOLVED, wait_until

MARKUP = "<img src=x onerror=alert(1)>"
AMBIGUOUS = "съешь второго охранника сапогом и фонарем, спрашивай его"
NEEDS_BACKTRACKING = (
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
)


@pytest.mark.parametrize(
    ("name", "dealer", "route", "button", "outcome"),
    [
        ("crossword", "New grid", "design", "Fill", "Filled with"),
        ("sudoku", "Generate", "generate", "Solve", "The solution is unique"),
        ("sliding", "Shuffle", "generate", "Solve", "The shortest path"),
    ],
)
@pytest.mark.thorough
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
    assert [each for each in asked if each != "read"] == [route, button.lower()]


def test_a_sudoku_is_typed_marked_pasted_and_solved(visit):
    tab = visit("sudoku")
    tab.press("Solve")
    expect(tab.message).to_contain_text("is unique")
    tab.press("Clear all")
    tab.cell(1, 1).click()
    tab.page.keyboard.type("5 x5")
    expect(tab.message).to_contain_text("row 1 has 5 twice")
    expect(tab.panel.locator(".blamed")).to_have_count(2)
    tab.load("puzzle", "123")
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
    tab.load("puzzle", HIDDEN_DEAD_END)
    tab.agrees("unsolvable")


def test_a_sudoku_that_is_typed_is_kept_judged_and_never_shifted(visit):
    tab = visit("sudoku")
    tab.field("size").select_option("16")
    tab.cell(1, 1).click()
    tab.page.keyboard.type("161071 51781,2")
    row = ["16", "10", "7", "1", "", "5", "1", "7", "8", "1", "2", ""]
    assert [tab.cell(1, column).input_value() for column in range(1, 13)] == row
    typed = tab.cells()
    tab.field("size").select_option("4")
    tab.press("Generate")
    tab.reload()
    tab.press("Undo")
    tab.press("Undo")
    assert tab.cells() == typed

    tab.field("puzzle").fill(CLASH)
    tab.reload()
    for button in ("Watch", "Solve"):
        tab.press(button)
        assert tab.cells() == CLASH
        expect(tab.panel.locator(".given.blamed")).to_have_count(2)
        expect(tab.message).to_contain_text("row 1 has 1 twice")

    tab.on_a_phone()
    tab.load("puzzle", "." + SOLVED[1:])
    expect(tab.cell(1, 1)).to_be_in_viewport()
    tab.cell(1, 1).press("1")
    expect(tab.message).to_contain_text("Solved!")


@pytest.mark.thorough
def test_a_player_cannot_harm_the_givens_and_a_slip_is_the_players_own(visit):
    tab = visit("sudoku")
    puzzle = "".join("." if at in (0, 2, 5) else digit for at, digit in enumerate(SOLVED))
    slip = SOLVED[1] + puzzle[1:]
    tab.load("puzzle", puzzle)
    tab.cell(1, 1).click()
    for key in (SOLVED[0], "Backspace", "ArrowRight", SOLVED[0], "Delete", "Backspace"):
        tab.page.keyboard.press(key)
    assert tab.cells() == puzzle
    expect(tab.message).to_have_text("A given cannot be changed.")

    tab.cell(1, 1).press(SOLVED[1])
    expect(tab.message).to_contain_text("One of your entries is wrong")
    tab.press("Solve")
    expect(tab.message).to_contain_text(re.compile("1 of your entries does not fit.*is unique"))
    tab.reload()
    assert tab.cells() == SOLVED[1] + SOLVED[1:]
    expect(tab.cell(1, 1)).to_have_attribute("aria-invalid", "true")
    tab.press("Undo")
    assert tab.cells() == slip
    tab.press("Clear mine")
    assert tab.cells() == puzzle

    tab.page.context.grant_permissions(["clipboard-write"])
    tab.page.evaluate("navigator.clipboard.writeText('12345')")
    tab.cell(1, 1).press("ControlOrMeta+v")
    expect(tab.alert).to_contain_text("5 cells")
    tab.press("Solve")
    expect(tab.alert).to_contain_text("5 cells")
    assert tab.cells() == puzzle

    tab.field("size").select_option("16")
    tab.cell(1, 1).click()
    tab.page.keyboard.type("712")
    tab.press("Undo")
    assert tab.cells() == "7" + "." * 255


def test_the_seconds_reach_every_solver_and_few_answers_are_no_plain_agreement(visit):
    tab = visit("sudoku")
    tab.field("timeout").fill("77")
    for action in ("solve", "watch"):
        with tab.page.expect_request(f"**/{action}") as request:
            tab.press(action.title())
        assert request.value.post_data_json["timeout"] == 77

    tab.compare_as_if(fast="solved", backtrack="timeout", cpsat="timeout", sat="timeout")
    expect(tab.verdict).to_have_attribute("data-tone", "unsure")
    expect(tab.verdict).to_have_text(
        "ONLY 1 OF 4 ANSWERED backtrack, cpsat and sat did not finish. This sudoku has a solution."
    )


@pytest.mark.thorough
def test_watch_pauses_steps_and_ends_at_the_solution(visit):
    tab = visit("sudoku")
    tab.load("puzzle", NEEDS_BACKTRACKING)
    tab.press("Watch")
    expect(tab.caption).to_contain_text("Step")
    tab.page.keyboard.press("Escape")
    expect(tab.button("Play")).to_be_visible()
    tab.replay_to("Home")
    tab.press("Step")
    expect(tab.caption).to_contain_text(re.compile(r"Step 1 of [\d,]+\. Choose"))
    tab.press("Step")
    assert tab.cells().count(".") == NEEDS_BACKTRACKING.count(".") - 1
    tab.page.keyboard.press("Escape")
    assert tab.cells() == NEEDS_BACKTRACKING

    tab.load("puzzle", HIDDEN_DEAD_END)
    tab.press("Watch")
    tab.replay_to("End")
    assert tab.cells() == HIDDEN_DEAD_END


def test_sliding_tiles_are_played_and_solved(visit):
    tab = visit("sliding")
    counter = tab.panel.locator(".counter")
    tab.load("board", "1 2 3\n4 0 6\n7 5 8")
    tab.panel.get_by_role("application").press("ArrowUp")
    tab.panel.get_by_role("button", name="Tile 8").click()
    expect(tab.message).to_have_text("Solved in 2 moves.")

    tab.load("board", "0 2 3\n1 5 6\n4 7 8")
    tab.press("Solve")
    expect(tab.message).to_contain_text("The shortest path has 4 moves")
    expect(counter).to_have_text("Moves 4")
    expect(tab.panel.locator(".stage .tile.home")).to_have_count(8)
    tab.agrees("solved")
    expect(tab.verdict).to_contain_text("The shortest path has 4 moves")

    tab.field("scramble").select_option("unsolvable")
    tab.press("Shuffle")
    tab.press("Solve")
    expect(tab.message).to_contain_text("Unsolvable: by parity")


@pytest.mark.thorough
def test_sliding_answers_for_the_board_and_goal_that_were_last_entered(visit):
    tab = visit("sliding")
    counter = tab.panel.locator(".counter")
    tab.press("Shuffle")
    for key in ("ArrowUp", "ArrowDown"):
        tab.page.keyboard.press(key)
    expect(counter).not_to_have_text("Moves 0")

    tab.field("board").fill("1 2 3 4 5 6 8 7 0")
    tab.press("Solve")
    expect(tab.message).to_contain_text("Unsolvable")
    tab.page.keyboard.press("ArrowDown")
    expect(counter).to_have_text("Moves 1")
    expect(tab.message).to_contain_text(re.compile("Unsolvable.*1 step"))

    tab.load("board", "2 8 3 / 1 6 4 / 7 0 5")
    expect(tab.message).to_contain_text("It can reach the goal “Spiral”")
    tab.field("aim").select_option("spiral")
    tab.press("Solve")
    expect(tab.panel.get_by_role("img", name="Tile 8: row 2, column 1")).to_be_visible()
    expect(tab.field("slid")).to_have_value("6 8 2 1 8")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.press("Copy where the gap goes")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "UULDR"

    tab.field("board").fill("1 2 3 4 5 0")
    tab.field("columns").fill("2")
    tab.field("aim").select_option("own")
    tab.field("goal").fill("0 2 / 1 4 / 3 5")
    tab.press("Solve")
    expect(tab.field("slid")).to_have_value("5 3 1")

    tab.replay_to("Home")
    tab.panel.get_by_role("button", name="Tile 4").click()
    tab.press("Solve")
    tab.replay_to("End")
    tab.press("Back")
    tab.panel.get_by_role("button", name="Tile 1").click()
    expect(tab.message).to_have_text("Solved in 5 moves, 3 of them the solver’s.")
    tab.reload()
    for _ in ("the last move", "Solve"):
        tab.press("Undo")
    expect(counter).to_have_text("Moves 1")
    expect(tab.field("goal")).to_have_value("0 2\n1 4\n3 5")


@pytest.mark.thorough
def test_sliding_keeps_a_typed_goal_and_the_path_that_is_being_followed(visit):
    tab = visit("command")
    tab.page.get_by_role("tab", name="Sliding").click()
    tab.settle()
    for key in ("ArrowLeft", "ArrowRight"):
        tab.page.keyboard.press(key)
    expect(tab.panel.locator(".counter")).not_to_have_text("Moves 0")

    tab.load("board", "0 2 3\n1 5 6\n4 7 8")
    tab.press("Solve")
    tab.press("Close")
    tab.button("Tile 1: row 2, column 1").click()
    tab.reload()
    expect(tab.field("slid")).to_have_value("4 7 8")
    tab.page.keyboard.press("ArrowLeft")
    expect(tab.field("slid")).to_be_hidden()
    tab.press("Undo")
    expect(tab.field("slid")).to_be_visible()

    expect(tab.message).to_have_text("This board can be solved.")
    tab.field("aim").select_option("own")
    tab.settle()
    tab.field("goal").fill("2 1 3 / 4 5")
    expect(tab.message).to_have_text("What you typed is not on the board yet.")
    tab.reload()
    expect(tab.field("goal")).to_have_value("2 1 3 / 4 5")
    tab.field("goal").fill("2 1 3 / 4 5 6 / 7 8 0")
    tab.reload()
    expect(tab.message).to_contain_text("Unsolvable")
    for aim in ("last", "own"):
        tab.field("aim").select_option(aim)
        tab.settle()
    expect(tab.field("goal")).to_have_value("2 1 3\n4 5 6\n7 8 0")


@pytest.mark.thorough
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
    tab.choose_file("picture", "notes.png", "not a picture")
    expect(tab.alert).to_contain_text("cannot show that file")
    tab.choose_file("picture", "page.png", tab.page.screenshot())
    expect(tab.panel.locator(".stage .tile img")).to_have_count(9)
    assert not posts
    tab.reload()
    expect(tab.panel.get_by_role("group", name="The goal").locator("img")).to_have_count(9)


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
    tab.field("columns").press("Enter")
    expect(tab.panel.locator(".stage .tile")).to_have_count(19)
    expect(tab.field("columns")).to_have_value("5")


@pytest.mark.thorough
def test_cancel_frees_the_server_for_more_work(visit, endless_board):
    tab = visit("sliding")
    tab.load("board", endless_board)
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
    expect(tab.verdict).to_be_empty()


@pytest.mark.thorough
def test_commands_show_each_words_role(visit):
    tab = visit("command")
    expect(tab.panel.locator("[data-role=tool] b")).to_have_text("верёвкой")
    tab.agrees("solved")
    for example in tab.panel.locator(".examples button").all():
        example.click()
        tab.settle()
        assert re.match(r"\d+ reading", tab.message.inner_text())
    tab.field("sentence").select_text()
    tab.page.keyboard.type("возьми меч\n и м\u0065ч\n")
    expect(tab.message).to_contain_text("«м\u0065ч», with a Latin e")
    for sentence in ("возьми меч и", "возьми меч", "возьми", "На север"):
        tab.press("Undo")
        expect(tab.field("sentence")).to_have_value(sentence)
    expect(tab.message).to_have_text("1 reading.")
    tab.field("sentence").fill(f"возьми {MARKUP}")
    tab.field("sentence").press("Enter")
    expect(tab.message).to_contain_text("Not understood")
    tab.agrees("unsolvable")
    expect(tab.message).to_contain_text("Not understood")
    expect(tab.verdict).to_contain_text("This sentence is not understood")
    expect(tab.verdict).not_to_have_attribute("data-tone", "good")
    tab.reload()
    expect(tab.field("sentence")).to_have_value(f"возьми {MARKUP}")
    tab.field("sentence").fill(". ".join([AMBIGUOUS] * 3))
    tab.compare_as_if(backtrack="solved", cpsat="solved", sat="solved")
    expect(tab.verdict).to_have_text("AGREE This sentence is understood.")
    expect(tab.message).to_contain_text("Here are the first 20")
    tab.field("sentence").fill("")
    tab.press("Parse")
    expect(tab.alert).to_contain_text("no sentence")
    tab.panel.get_by_text("Words that it knows").click()
    expect(tab.panel.locator(".vocabulary")).to_contain_text("привязать")


@pytest.mark.thorough
def test_every_tab_is_reached_by_keyboard_and_fits_a_phone(visit):
    tab = visit("crossword")
    tab.on_a_phone()
    tab.page.get_by_role("tab", name="Crossword").focus()
    for name in ("Sudoku", "Sliding", "Commands", "Crossword"):
        tab.page.keyboard.press("ArrowRight")
        expect(tab.panel).to_have_accessible_name(name)
        tab.settle()
        too_wide = tab.page.locator("html, .scroller, button").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.outerHTML)"
        )
        assert not too_wide
