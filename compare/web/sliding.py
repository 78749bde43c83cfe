"""The sliding tab's actions."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from msgspec import UNSET, UnsetType

from compare import api
from compare.web import actions
from compare.web.fields import (
    FieldError,
    Flag,
    Request,
    Seed,
    Text,
    Timeout,
    blaming,
    one_of,
    whole,
)
from compare.web.tasks import Json, Task, Work, ready
from puzzles.sliding.boards import goal_option, solved_board
from puzzles.sliding.goals import named_goal
from puzzles.sliding.instance import LARGEST_SIDE, NO_MOVES, Sliding
from puzzles.sliding.parity import by_parity, is_solvable
from puzzles.sliding.record import PUZZLE

SCRAMBLES = ("random", "walk", "unsolvable", "none")
GOALS = ("last", "first", "spiral")

Side = Annotated[int, whole(1, LARGEST_SIDE)]


class Read(Request):
    """The other fields stand in for what the board's own text does not say."""

    board: Text
    rows: Side | UnsetType = UNSET
    columns: Side | UnsetType = UNSET
    pocket: Flag = False
    goal: Text = GOALS[0]


class Solve(Read):
    any_length: Flag = False
    timeout: Timeout = actions.DEFAULT_TIMEOUT


class Generate(Request):
    rows: Side = 3
    columns: Side = 3
    pocket: Flag = False
    goal: Text = GOALS[0]
    scramble: Annotated[str, one_of(SCRAMBLES)] = SCRAMBLES[0]
    seed: Seed = 0


def choices() -> Json:
    return {"largest": LARGEST_SIDE}


def _read(request: Read, **options: str) -> Sliding:
    given = {"pocket": request.pocket, **options}
    return actions.read_one(lambda source: PUZZLE.read(source, given), "board", request.board)


def _shaped(request: Read) -> Sliding:
    """In the rows and columns asked for if it fits them, or else in a shape that it shows."""
    if not (request.rows and request.columns):
        return _read(request)
    try:
        return _read(request, size=f"{request.rows}x{request.columns}")
    except FieldError:
        if "\n" in request.board.strip():
            return _read(request)
        with suppress(FieldError):
            if (board := _read(request)).rows > 1:
                return board
        raise


def _board(request: Read) -> Sliding:
    board = _shaped(request)
    with blaming("goal"):
        goal_option({"goal": request.goal}, (board.rows, board.columns), board.pocket)
    try:
        return _read(request, size=f"{board.rows}x{board.columns}", goal=request.goal)
    except FieldError:  # All else was read above, so the text has another goal of its own.
        return board


def _describe(board: Sliding) -> Json:
    parity = by_parity(board)
    goals = {name: named_goal(name, board.rows, board.columns, board.pocket) for name in GOALS}
    return {
        "rows": board.rows,
        "columns": board.columns,
        "pocket": board.pocket,
        "tiles": board.board,
        "goal": board.goal,
        "goal_names": [name for name, goal in goals.items() if goal == board.goal],
        "reaches": [name for name, goal in goals.items() if is_solvable(replace(board, goal=goal))],
        "solvable": parity.solvable,
        "reason": parity.reason,
        "marks": parity.marks,
    }


def read(request: Read) -> Work:
    return ready(_describe(_board(request)))


def generate(request: Generate) -> Work:
    size, pocket, goal = f"{request.rows}x{request.columns}", request.pocket, request.goal
    with blaming("goal"):
        solved = solved_board({"size": size, "pocket": pocket, "goal": goal})
    if request.scramble == "none":
        return ready(_describe(solved))
    with blaming("scramble"):
        (text,) = api.generate(
            "sliding", size, seed=request.seed, pocket=pocket, goal=goal, scramble=request.scramble
        )
    return ready(_describe(PUZZLE.restore(text, None)))


def solve(request: Solve) -> Work:
    board, any_length, timeout = _board(request), request.any_length, request.timeout

    def work(task: Task) -> Json:
        text = PUZZLE.text(board)
        run = api.solve("sliding", text, any_length=any_length, timeout=timeout, cancel=task.cancel)
        answer = run.answer if run.stands else None
        return {
            **_describe(board),
            "run": actions.describe(run),
            "moves": "" if answer == NO_MOVES else answer,
            "shortest": answer is not None and run.optimal,
        }

    return work


def compare(request: Solve) -> Work:
    text = PUZZLE.text(_board(request))
    return actions.comparison("sliding", text, request.timeout, any_length=request.any_length)


def warm(task: Task) -> None:
    api.solve("sliding", "1 2 3 4 5 6 7 0 8", cancel=task.cancel)


ACTIONS = (read, generate, solve, compare)
