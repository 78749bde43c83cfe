"""How people pass a sliding board to their solvers, and which goal those aim at."""

import re
from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from puzzles.customs import Customs, Feed, Form, Found, Probe, Reading, Way
from puzzles.layouts import dimensions, marks_in, numbered
from puzzles.record import Options
from puzzles.sliding import answers, scrambles
from puzzles.sliding.boards import solved_board
from puzzles.sliding.conventions import READINGS, mover
from puzzles.sliding.goals import GOAL_NAMES, named_goal
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.play import play

_SIZES = {"3x3": (3, 3), "2x3": (2, 3), "4x4": (4, 4)}
_DEPTHS = (2, 3, 1, 5, 7)
"""One move is not first: an echo of such a board and its goal would pass for the path."""
_MARKS = ("_", " ", "", "x", "X", "*", "-", ".", "b", "B", "e", "#")
_ONE_DIGIT = ("line", "rows", "strings")
_GOAL = "goal|target|final|end|dest|solved"
_BLANK = "blank|empty|zero|pos|index|idx|hole"


class SlidingCustoms(Customs[Sliding]):
    names = "puzzle|slid|path|moves$"
    roles = ("board", "goal")
    in_place = False
    luck = 3
    grids = roles
    assumptions: ClassVar[dict[str, str]] = {"goal": "its goal is {}", "size": "its boards are {}"}
    unpacking = (
        "board, goal = (\n"
        "    [[int(tile) for tile in row.split()] for row in part.splitlines()]\n"
        '    for part in text.split("\\n\\n")\n'
        ")"
    )

    def ways(self, options: Options) -> dict[str, Way]:
        of_tiles = "the directions in which the tiles move"
        moves = {"path": Way("the path"), "tile-moves": Way(of_tiles, "foreign")}
        if "moves" in options:
            name = READINGS[mover(options)]
            moves = {name: Way(moves[name].words)}
        return moves | {
            "tiles": Way("the tiles that move"),
            "places": Way("the places of the blank"),
            "backwards": Way("the boards from the goal back to the start", "doubtful"),
            "length": Way("only the number of moves", "partial"),
            "path-alone": Way("the path, but not its stated length,", "stated"),
        }

    def meaning(self, marks: str) -> str:
        return super().meaning(marks).replace("an empty cell", "the blank")

    def variants(self, options: Options, source: str) -> list[dict[str, str]]:
        if options.get("pocket") or "goal" in options:
            return [{}]
        digits = "".join(re.findall(r"[0-9]|(?<=['\"])[_ ](?=['\"])|None", source))
        digits = re.sub("None|[_ ]", "0", digits)

        def is_named(size: str, goal: str) -> bool:
            return "".join(map(str, named_goal(goal, *_SIZES[size], False))) in digits

        if options.get("size"):
            return [{}, *({"goal": goal} for goal in GOAL_NAMES[1:])]
        pairs = [(size, goal) for size in _SIZES for goal in GOAL_NAMES]
        pairs = [
            pair
            for pair in pairs
            if pair[0] == "3x3" or pair[1] == "last" or (pair[0] == "4x4" and is_named(*pair))
        ]
        pairs.sort(key=lambda pair: not is_named(*pair))
        usual = ("3x3", "last")
        return [
            {key: it for key, it in zip(("size", "goal"), pair, strict=True) if it not in usual}
            for pair in pairs
        ]

    def probes(self, options: Options) -> list[Probe[Sliding]]:
        solved = solved_board(options)
        levels = _levels(solved)
        probes = [
            Probe(max(levels[depth], key=_tiles_at_home), "easy", depth)
            for depth in _DEPTHS
            if levels[depth]
        ]
        probes.append(Probe(solved, "finished", 0))
        if scrambles.can_be_unsolvable(solved):
            probes.append(Probe(scrambles.spoiled(probes[0].instance, Random(0)), "unsolvable"))
        return probes

    def forms(self, source: str) -> list[Form]:
        layouts = ["lists", "tuple", "list", "tuples", "line"]
        layouts += ["array", "flat-array"] * ("numpy" in source)
        others = marks_in(source, _MARKS)
        return [
            *(Form(layout, "0") for layout in layouts),
            *(Form(layout, marks) for marks in others for layout in layouts[:5]),
            *(Form(layout, "0") for layout in ("spaced-rows", "spaced-line", "comma-line")),
        ]

    def feeds(self, source: str) -> list[Feed]:
        marks = ["0", *(it for it in marks_in(source, _MARKS) if it.strip() and " " not in it)]
        rows = Form("spaced-rows", "0")
        layouts = ("spaced-rows", "spaced-line", "column", "line", "rows", "comma-line")
        return [
            *(Feed(rows, lines) for lines in ("{board}", "{board} {goal}", "{goal} {board}")),
            *(Feed(rows, "{size} {board}", arguments) for arguments in ("{file}", "")),
            Feed(rows, "{board}", "{file}"),
            *(Feed(Form(it, mark), "{board} {goal}") for mark in marks for it in layouts),
            *(Feed(rows, lines) for lines in ("1 {board}", "{size} {board} {goal}")),
            *(Feed(Form(it, "0"), "", "{board}") for it in ("line", "comma-line", "spaced-line")),
        ]

    def role(self, name: str) -> str | None:
        if re.search(_BLANK, name) and not re.search("(?:row|col|_[xy])$", name):
            return "{goal_blank}" if re.search(_GOAL, name) else "{blank}"
        for role, pattern in (
            ("{goal}", _GOAL),
            ("{board}", "start|init|board|state|puzzle|src|source|tiles|grid|mat"),
            ("{row}", r"^[xi]$|row$|_x$"),
            ("{column}", r"^[yj]$|col$|_y$"),
        ):
            if re.search(pattern, name):
                return role
        return None

    def parts(self, instance: Sliding, form: Form) -> dict[str, Any]:
        width = instance.columns
        cells = instance.board.index(0), instance.goal.index(0)
        is_flat = form.layout in ("list", "tuple", "flat-array", "line")
        blank, goal_blank = cells if is_flat else (divmod(cell, width) for cell in cells)
        return {
            "board": numbered(instance.board, width, form),
            "goal": numbered(instance.goal, width, form),
            "blank": blank,
            "goal_blank": goal_blank,
            "row": cells[0] // width,
            "column": cells[0] % width,
            **dimensions(instance.rows, width),
        }

    def cannot_express(
        self, instance: Sliding, form: Form, told: Collection[str], options: Options
    ) -> str | None:
        size = f"{instance.rows}x{instance.columns}"
        if instance.pocket:
            return "a pocket"
        if len(instance.board) > 10 and form.layout in _ONE_DIGIT:
            return "tiles above 9"
        if "size" in told and instance.rows != instance.columns:
            return "a board that is not square"
        if options.get("size") in _SIZES and options["size"] != size:
            return f"a board that is not {options['size']}"
        goal = options.get("goal", "last")
        if "goal" not in told and instance.goal != solved_board({"size": size, "goal": goal}).goal:
            return f"a goal other than {goal}"
        return None

    def find(self, instance: Sliding, output: str, reading: Reading) -> Found:
        return answers.find(instance, output, reading)

    def resembles(self, probe: Probe[Sliding], found: Found) -> bool:
        """It is about as long as it should be. A way to another goal would be far longer."""
        lengths = [len(answer.strip(NO_MOVES)) for answer in found.answers if answer != NO_MOVES]
        lengths += [] if found.length is None else [found.length]
        cost = probe.cost or 0
        return any(abs(length - cost) <= 1 or length == 2 * cost for length in lengths)


def _levels(solved: Sliding) -> list[list[Sliding]]:
    """The boards at each distance from the goal."""
    levels, seen = [[solved]], {solved.board}
    for _ in range(max(_DEPTHS)):
        reached = {play(board, letter)[0].board for board in levels[-1] for letter in "UDLR"}
        levels.append([replace(solved, board=board) for board in sorted(reached - seen)])
        seen |= reached
    return levels


def _tiles_at_home(instance: Sliding) -> tuple[int, bool]:
    """A board that looks nearer than it is misleads a search, so its effort is not its length.
    And a blank that is away in both directions tells rows from columns."""
    here, home = (instance.places[board.index(0)] for board in (instance.board, instance.goal))
    at_home = sum(map(int.__eq__, instance.board, instance.goal))
    return at_home, here[0] != home[0] and here[1] != home[1]
