"""How people pass a sliding board to their solvers, and which goal those aim at."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, ClassVar

from puzzles.dialect import ONE_DIGIT, Dialect, Feed, Form, Found, Probe, Reading, Way, dimensions
from puzzles.errors import InputError, excerpt, option
from puzzles.layouts import marks_in, typed_marks_in
from puzzles.record import Options, parse_size
from puzzles.sliding import scrambles
from puzzles.sliding.boards import solved_board
from puzzles.sliding.goals import GOAL_NAMES, named_goal
from puzzles.sliding.instance import NO_MOVES, Sliding
from puzzles.sliding.outside import answers
from puzzles.sliding.play import play

_READINGS = {"blank": "path", "tile": "tile-moves"}
_LARGE, _OBLONG = "tiles above 9", "a board that is not square"
_SIZES = {"3x3": (3, 3), "2x3": (2, 3), "4x4": (4, 4)}
_DEPTHS = (2, 3, 1, 5, 8)
"""One move is not first: an echo of such a board and its goal would pass for the path."""
_MARKS = ("_", " ", "", "x", "X", "*", "-", ".", "b", "B", "e", "#")
_GOAL = "goal|target|final|end|dest|solved|success|^meta$|^solution$|objetivo|objectif|ziel"
_BLANK = "blank|empty|zero|pos|index|idx|hole"


class SlidingDialect(Dialect[Sliding]):
    names = "puzzle|slid|path|moves$"
    roles = parameters = ("board", "goal")
    answer = "the blank's moves, the boards or the number of moves"
    other_sizes = ("4x4", "2x3", "3x4")
    in_place = False
    luck = 3
    grids = roles
    assumptions: ClassVar[dict[str, str]] = {"goal": "its goal is {}", "size": "its boards are {}"}

    def ways(self, options: Options) -> dict[str, Way]:
        moves = {
            "path": Way("the path"),
            "tile-moves": Way("the directions in which the tiles move"),
        }
        if "moves" in options:
            asked = _READINGS[mover(options)]
            others = {name: it._replace(use="doubtful") for name, it in moves.items()}
            moves = {asked: moves[asked]} | {name: others[name] for name in others.keys() - {asked}}
        return moves | {
            "tiles": Way("the tiles that move"),
            "places": Way("the places of the blank"),
            "backwards": Way("the boards from the goal back to the start", "doubtful"),
            "after-log": Way("the path that follows a log of its search", "fallback"),
            "length": Way("only the number of moves", "partial"),
            "path-alone": Way("the path, but not its stated length,", "stated"),
        }

    def meaning(self, marks: str) -> str:
        return super().meaning(marks).replace("an empty cell", "the blank")

    def variants(self, options: Options, source: str, examples: Options) -> list[dict[str, str]]:
        """Goals that the source writes out come first, and of those the ones that it calls so."""
        if options.get("pocket"):
            return [{}]
        sizes = [options["size"]] if options.get("size") else list(_SIZES)
        written = {name: list(_goals_in(it, sizes)) for name, it in examples.items()}
        called = [it for name in written if re.search(_GOAL, name.lower()) for it in written[name]]
        others = [it for goals in written.values() for it in goals]
        named = [
            (size, it)
            for size in sizes
            for it in GOAL_NAMES
            if size == sizes[0] or it == "last" or (size, it) == ("4x4", "first")
        ]
        if not re.search(r"\b[89]\b", source) and re.search(r"\b1[56]\b|= *4\b", source):
            named.sort(key=lambda it: it[0] != "4x4")
        asked = []
        if "goal" in options:
            solved = solved_board(options)
            asked = [(f"{solved.rows}x{solved.columns}", options["goal"])]
        likely = [it for it in others if it[1] in GOAL_NAMES]
        pairs = dict.fromkeys([*called[:3], *likely, *asked, *named, *others[:4]])
        return [
            {"goal": goal} | ({} if size == sizes[0] else {"size": size}) for size, goal in pairs
        ]

    def probes(self, options: Options) -> list[Probe[Sliding]]:
        solved = solved_board(options)
        levels = _levels(solved)
        probes = [
            Probe(max(levels[depth], key=_is_misleading), "easy", depth)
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
        others = marks_in(source, _MARKS) + [
            it for it in ("9", "16") if f"8, {it}" in source or f"15, {it}" in source
        ]
        return [
            *(Form(layout, "0") for layout in layouts),
            *(Form(layout, marks) for marks in others for layout in layouts[:5]),
            *(Form(layout, "0") for layout in ("spaced-rows", "spaced-line", "comma-line")),
        ]

    def feeds(self, source: str) -> list[Feed]:
        marks = ["0", *typed_marks_in(source, _MARKS)]
        rows = Form("spaced-rows", "0")
        layouts = ("spaced-rows", "spaced-line", "column", "line", "rows", "comma-line")
        in_files = ("spaced-line", "spaced-rows", "comma-rows")
        return [
            *(Feed(rows, lines) for lines in ("{board}", "{board} {goal}", "{goal} {board}")),
            *(Feed(rows, "{size} {board}", arguments) for arguments in ("{file}", "")),
            Feed(rows, "{board}", "{file}"),
            *(Feed(Form(it, mark), "{board} {goal}") for mark in marks for it in layouts),
            *(
                Feed(rows, lines)
                for lines in ("1 {board}", "{size} {board} {goal}", "{tiles} -1 {board}")
            ),
            *(Feed(Form(it, "0"), "{size} {board} {goal}") for it in ("column", "spaced-line")),
            *(Feed(Form(it, mark), "{board}", "{file}") for mark in marks[:2] for it in in_files),
            *(Feed(Form(it, "0"), "", "{board}") for it in ("line", "comma-line", "spaced-line")),
            *(Feed(Form("list", "0"), "", it) for it in ("*{board}", "*{board} *{goal}")),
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

    def values(self, instance: Sliding) -> tuple[Any, ...]:
        width = instance.columns
        return tuple(
            [list(cells[at : at + width]) for at in range(0, len(cells), width)]
            for cells in (instance.board, instance.goal)
        )

    def parts(self, form: Form) -> dict[str, str]:
        is_flat = form.layout in ("list", "tuple", "flat-array", "line")
        place = "sum({}, []).index(0)" if is_flat else "blank({})"
        return {
            **{it: it if form == ("lists", "0") else form.applied_to(it) for it in self.grids},
            "blank": place.format("board"),
            "goal_blank": place.format("goal"),
            "tiles": "len(sum(board, [])) - 1",
            "row": "blank(board)[0]",
            "column": "blank(board)[1]",
            **dimensions("board"),
        }

    def may_be_an_instance(self, example: Any) -> bool:
        return any(_goals_in(example, list(_SIZES)))

    def limits(self, form: Form, told: Collection[str], options: Options) -> list[str]:
        limits = {_LARGE: form.layout in ONE_DIGIT, _OBLONG: "size" in told}
        return [limit for limit, holds in limits.items() if holds]

    def has(self, instance: Sliding, limit: str) -> bool:
        is_oblong = instance.rows != instance.columns
        return {_LARGE: len(instance.board) > 10, _OBLONG: is_oblong}.get(limit, False)

    def misfit(self, instance: Sliding, options: Options, is_text: bool) -> str | None:
        if instance.pocket:
            return None if is_text else "a pocket"
        size = instance.rows, instance.columns
        if "size" in options and parse_size(options["size"]) != size:
            return f"a board that is not {options['size']}"
        if (goal := options.get("goal")) is None:
            return None
        own = named_goal(goal, *size, False) if goal in GOAL_NAMES else _goal_of(goal)
        return None if instance.goal == own else f"a goal other than {goal}"

    def find(self, instance: Sliding, output: str, reading: Reading) -> Found:
        return answers.find(instance, output, reading)

    def resembles(self, probe: Probe[Sliding], found: Found) -> bool:
        """It is about as long as it should be. A way to another goal would be far longer."""
        lengths = [len(answer.strip(NO_MOVES)) for answer in found.answers if answer != NO_MOVES]
        lengths += [] if found.length is None else [found.length]
        cost = probe.cost or 0
        return any(abs(length - cost) <= 1 or length == 2 * cost for length in lengths)


def mover(options: Options) -> str:
    """Whose direction a move names."""
    choice: str = options.get("moves", "blank")
    if choice not in _READINGS:
        raise InputError(option("moves") + f" is blank or tile, not {excerpt(choice)}")
    return choice


@lru_cache(maxsize=16)
def _goal_of(typed: str) -> tuple[int, ...]:
    return solved_board({"goal": typed}).goal


def _goals_in(value: Any, sizes: list[str]) -> Iterator[tuple[str, str]]:
    """The size and the goal that a value may be. Whatever is no tile is the blank."""
    items = re.findall(r"-?[0-9]+|None|'[^\d',]?'", repr(value))
    items = list(value) if isinstance(value, str) and len(value) <= 9 else items
    for size in sizes:
        rows, columns = parse_size(size)
        cells = [int(it) if it.isdecimal() and int(it) < rows * columns else 0 for it in items]
        if sorted(cells) == list(range(rows * columns)):
            names = (it for it in GOAL_NAMES if list(named_goal(it, rows, columns, False)) == cells)
            lines = (cells[at : at + columns] for at in range(0, len(cells), columns))
            yield size, next(names, "/".join(" ".join(map(str, line)) for line in lines))


@lru_cache(maxsize=16)
def _levels(solved: Sliding) -> list[list[Sliding]]:
    """The boards at each distance from the goal."""
    levels, seen = [[solved]], {solved.board}
    for _ in range(max(_DEPTHS)):
        reached = {play(board, letter)[0].board for board in levels[-1] for letter in "UDLR"}
        levels.append([replace(solved, board=board) for board in sorted(reached - seen)])
        seen |= reached
    return levels


def _is_misleading(instance: Sliding) -> tuple[int, int, bool]:
    """A board that looks nearer than it is misleads a search, so its effort is not its length.
    And a blank that is away in both directions tells rows from columns."""
    here, home = (instance.places[board.index(0)] for board in (instance.board, instance.goal))
    at_home = sum(map(int.__eq__, instance.board, instance.goal))
    pairs = (
        (instance.places[at], instance.places[instance.goal.index(it)])
        for at, it in enumerate(instance.board)
        if it
    )
    distance = sum(abs(now[0] - then[0]) + abs(now[1] - then[1]) for now, then in pairs)
    return -distance, at_home, here[0] != home[0] and here[1] != home[1]
