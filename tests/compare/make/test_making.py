import threading
import traceback
from itertools import product
from random import Random

import pytest

from compare import Cancelled, InputError
from compare.make.api import NoFill, design_grid, finish_crossword, make_crossword
from compare.make.words.language import stemmer
from puzzles.crossword.instance import Crossword, find_slots
from puzzles.crossword.shipped import KNOWN_SCORE
from puzzles.source import Source
from solvers.crossword.construct import own_grid

RING = "...\n.#.\n..."
OPEN_SEVEN = "\n".join(["." * 7] * 7)


def listed(text, name="words.csv"):
    return Source.from_text(text, name)


def words_of(puzzle):
    return [entry.word for entry in puzzle.entries]


def test_a_seed_names_one_puzzle_of_common_words_with_distinct_stems():
    first, again, other = (make_crossword("8x8", seed=seed, effort=1) for seed in (0, 0, 1))
    assert first == again
    assert first.rows != other.rows
    known = [entry.score >= KNOWN_SCORE for entry in first.entries]
    assert sum(known) >= 0.9 * len(known)
    assert len(set(map(stemmer("el"), words_of(first)))) == len(first.entries)


@pytest.mark.parametrize("language", ["el", "en"])
def test_a_lattice_is_fully_clued_from_shipped_data(language):
    puzzle = make_crossword("11x11", style="british", words=language, clued_only=True, effort=1)
    assert not puzzle.unclued
    assert "WordNet" in puzzle.credit


def test_theme_words_go_in_though_no_list_has_them():
    puzzle = make_crossword("9x9", include=["Χάλεϊ", "ήλιος"], effort=1)
    assert {"ΧΑΛΕΙ", "ΗΛΙΟΣ"} <= set(words_of(puzzle))


def test_an_own_grid_keeps_its_blocks_and_letters():
    grid = "s....\n.#.#.\n.....\n.#.#.\n....."
    limits = {"min_score": 60, "exclude": ["still", "state"], "include": ["zebra"]}
    puzzle = make_crossword(grid=grid, words="en", effort=1, **limits)
    assert puzzle.rows[0][0] == "S"
    assert puzzle.rows[1][1::2] == "##"
    assert "ZEBRA" in words_of(puzzle)
    assert not {"STILL", "STATE"} & set(words_of(puzzle))
    assert all(entry.score >= 60 for entry in puzzle.entries if entry.word != "ZEBRA")


def test_a_later_list_overrides_scores_and_the_best_word_wins():
    layers = [listed("cat;90\ndog;50"), listed("cat;10\nowl;20")]
    assert make_crossword(grid="...", words=layers).rows == ("DOG",)


def test_a_clue_breaks_a_near_tie_but_does_not_outweigh_a_setters_scores():
    clues = listed("qqq,Three of a kind")
    assert make_crossword(grid="...", words=listed("zzz;52\nqqq;50"), clues=clues).rows == ("QQQ",)
    assert make_crossword(grid="...", words=listed("zzz;60\nqqq;50"), clues=clues).rows == ("ZZZ",)


def test_two_forms_of_a_word_are_avoided_but_never_the_cause_of_no_fill():
    grid = "....#....."
    avoided = make_crossword(grid=grid, words=listed("walk;90\nwalks;90\nhouse;10"))
    assert avoided.rows == ("WALK#HOUSE",)
    forced = make_crossword(grid=grid, words=listed("walk\nwalks"))
    assert forced.rows == ("WALK#WALKS",)
    assert "two forms" in forced.notes[0]


def test_an_offensive_word_is_kept_out_aloud_unless_it_is_asked_for():
    words = listed("bitch;99\nhouse;1")
    puzzle = make_crossword(grid=".....", words=words)
    assert puzzle.rows == ("HOUSE",)
    assert "BITCH" in puzzle.notes[0]
    assert make_crossword(grid=".....", words=words, allow_offensive=True).rows == ("BITCH",)
    assert "BITCH" in words_of(make_crossword(style="freeform", words=words, effort=1))


def test_freeform_accounts_for_every_word():
    words = listed("tiger\ncat\nxyz\nrat")
    puzzle = make_crossword(style="freeform", words=words, exclude=["rat"], effort=1)
    assert (sorted(words_of(puzzle)), puzzle.unplaced) == (["CAT", "TIGER"], ("XYZ",))
    assert "RAT" in puzzle.notes[0]


def test_no_fill_blames_only_the_slots_at_fault_and_tests_its_advice():
    words = listed("cat;90\ncow;10\ndog;90\ndig;10\nhouse;90")
    with pytest.raises(NoFill) as caught:
        make_crossword(grid="...#.....\n.########\n.########", words=words, min_score=50)
    assert caught.value.proved
    assert set(caught.value.cells) == {(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)}
    assert "`min_score`" in caught.value.advice[0]


@pytest.mark.parametrize(
    ("word", "options", "cause", "remedy"),
    [
        ("shit", {}, "the blocklist", "`allow_offensive`"),
        ("ship", {"min_score": 50}, "`min_score`", "leaving out `min_score`"),
        ("ship", {"exclude": ["ship"]}, "`exclude`", "leaving out `exclude`"),
        ("qzxy", {"clued_only": True}, "`clued_only`", "leaving out `clued_only`"),
    ],
)
def test_no_fill_owns_up_to_the_words_that_it_left_out(word, options, cause, remedy):
    options = {"words": listed(f"{word};10\ncat;90"), **options}
    with pytest.raises(NoFill, match=f"left out by {cause}\\)$") as caught:
        make_crossword(grid="....", **options)
    assert caught.value.advice[0] == f"{remedy}: these slots can then be filled"
    with pytest.raises(NoFill, match=f"left out by {cause}\\)$"):
        make_crossword(grid="....#...", include=["cat"], **options)


def test_no_fill_is_proved_exactly_when_brute_force_finds_none():
    random = Random(0)
    verdicts = set()
    for _ in range(60):
        words = random.sample(["".join(word) for word in product("ΞΨΖ", repeat=3)], 6)
        theme = words[: random.randrange(3)]
        exists = any(
            (top[0], top[2], low[0], low[2]) == (left[0], right[0], left[2], right[2])
            and len({top, low, left, right}) == 4
            and set(theme) <= {top, low, left, right}
            for top, low, left, right in product(words, repeat=4)
        )
        try:
            make_crossword(grid=RING, words=listed("\n".join(words)), include=theme, effort=1)
            verdict = "filled"
        except NoFill as failure:
            verdict = "none" if failure.proved else "undecided"
        assert verdict == ("filled" if exists else "none")
        verdicts.add(verdict)
    assert len(verdicts) == 2


@pytest.mark.parametrize("request_", [{"size": "9x9"}, {"grid": RING}])
def test_running_out_of_time_proves_nothing(request_):
    with pytest.raises(NoFill, match="time ran out") as caught:
        make_crossword(**request_, timeout=0)
    assert not caught.value.proved


@pytest.mark.thorough
def test_running_out_of_effort_proves_nothing(monkeypatch):
    monkeypatch.setattr("solvers.crossword.construct.own_grid.SEARCH", 200)
    with pytest.raises(NoFill, match="may still have a fill") as caught:
        make_crossword(grid=OPEN_SEVEN, words="en", effort=1)
    assert not caught.value.proved


@pytest.mark.parametrize("include", [[], ["cat"]])
def test_no_fill_is_proved_only_by_a_refutation_that_was_checked(monkeypatch, include):
    request = {"grid": RING, "words": listed("cat\ndog\nowl\nelk\nyak"), "include": include}
    with pytest.raises(NoFill) as caught:
        make_crossword(**request)
    assert caught.value.proved
    monkeypatch.setattr(own_grid, "refute", lambda crossword: None)
    monkeypatch.setattr(own_grid, "proves_no_fill", lambda crossword, **limits: False)
    with pytest.raises(NoFill, match="no proof") as caught:
        make_crossword(**request)
    assert not caught.value.proved


def test_python_callers_hear_of_keywords_and_never_of_flags():
    with pytest.raises(NoFill) as caught:
        make_crossword("5x5", words=listed("cat\ndog"), min_score=3, blocks="1/5", effort=1)
    said = " ".join([str(caught.value), *caught.value.advice])
    assert "`effort`" in said
    assert "--" not in said


def test_a_new_american_grid_has_at_most_78_words():
    rows = design_grid(style="american", words="en", blocks="22%")
    assert len(find_slots(rows)) <= 78


def test_a_cancel_is_heard_in_the_middle_of_a_search():
    class SetDuringSearch(threading.Event):
        def is_set(self):
            return any(frame.name == "fills" for frame in traceback.extract_stack())

    with pytest.raises(Cancelled):
        make_crossword(grid=OPEN_SEVEN, words="en", effort=1, cancel=SetDuringSearch())


def test_a_fill_that_the_checker_refuses_is_never_returned(monkeypatch):
    monkeypatch.setattr(Crossword, "answer", lambda *_: "ZZZ")
    with pytest.raises(RuntimeError, match="not in the word list"):
        make_crossword(grid="...", words=listed("cat"))


def test_a_designed_grid_can_be_filled_and_then_finished_again():
    grid = "\n".join(design_grid("7x7", style="japanese", seed=3))
    puzzle = make_crossword(grid=grid, style="japanese", effort=1)
    assert finish_crossword("\n".join(puzzle.rows), style="japanese") == puzzle


def test_a_filled_grid_may_not_repeat_a_word():
    with pytest.raises(NoFill, match="CAT is given twice"):
        finish_crossword("cat\na##\nt##", words="en")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": "12x12", "style": "british"}, "odd sides, such as 11x11"),
        ({"size": "101x5"}, "1 to 100"),
        ({"size": "5x5", "include": ["αστροναύτης"]}, "too small for ΑΣΤΡΟΝΑΥΤΗΣ"),
        ({"include": ["cat"]}, "Latin letter"),
        ({"include": ["r2d2"]}, "not a word"),
        ({"include": ["γάτα"], "exclude": ["ΓΑΤΑ"]}, "both"),
        ({"style": "freeform"}, "your own words"),
        ({"grid": RING, "style": "american"}, "not american"),
        ({"grid": RING, "size": "4x4"}, "is 3x3"),
        ({"grid": RING, "blocks": "1/6"}, "`blocks`"),
        ({"grid": f"{RING}\n---\n{RING}"}, "one grid"),
        ({"grid": ".#\n#."}, "no room"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        make_crossword(**arguments)
