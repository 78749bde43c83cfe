"""The sliding tab's actions."""

from compare import api
from compare.web import actions
from compare.web.form import Form, blaming
from compare.web.jobs import Job, Json, Work, ready
from puzzles.sliding.boards import solved_board
from puzzles.sliding.instance import LARGEST_SIDE, NO_MOVES, Sliding
from puzzles.sliding.record import PUZZLE

SCRAMBLES = ("random", "walk", "unsolvable", "none")


def choices() -> Json:
    return {"largest": LARGEST_SIDE}


def _board(form: Form) -> Sliding:
    return actions.read_one(lambda source: PUZZLE.read(source, {}), "board", form.text("board"))


def _describe(board: Sliding) -> Json:
    parity = PUZZLE.certificate(board, exhaustive=False)
    return {
        "rows": board.rows,
        "columns": board.columns,
        "pocket": board.pocket,
        "tiles": board.board,
        "goal": board.goal,
        "solvable": parity.solvable,
        "reason": parity.reason,
        "marks": parity.marks,
    }


def read(form: Form) -> Work:
    return ready(_describe(_board(form)))


def generate(form: Form) -> Work:
    rows, columns = (form.number(side, 1, LARGEST_SIDE, 3) for side in ("rows", "columns"))
    size, pocket = f"{rows}x{columns}", form.flag("pocket")
    scramble, seed = form.choice("scramble", SCRAMBLES, "random"), actions.seed(form)
    if scramble == "none":
        return ready(_describe(solved_board({"size": size, "pocket": pocket})))
    with blaming("scramble"):
        (text,) = api.generate("sliding", size, seed=seed, pocket=pocket, scramble=scramble)
    return ready(_describe(PUZZLE.restore(text, None)))


def solve(form: Form) -> Work:
    board, any_length, timeout = _board(form), form.flag("any_length"), actions.timeout(form)

    def work(job: Job) -> Json:
        text = PUZZLE.text(board)
        run = api.solve("sliding", text, any_length=any_length, timeout=timeout, cancel=job.cancel)
        answer = run.answer if run.stands else None
        return {
            **_describe(board),
            "run": actions.describe(run),
            "moves": "" if answer == NO_MOVES else answer,
            "shortest": answer is not None and run.optimal,
        }

    return work


def compare(form: Form) -> Work:
    text = PUZZLE.text(_board(form))
    return actions.comparison(form, "sliding", text, any_length=form.flag("any_length"))


def warm(job: Job) -> None:
    api.solve("sliding", "1 2 3 4 5 6 7 0 8", cancel=job.cancel)


ACTIONS = (read, generate, solve, compare)
