"""An adapter that finds how to call a heuristic, and calls it on many boards.

Its text runs in the solver's own Python, from 3.8 up, and imports nothing else of Crosscheck's.
"""

from __future__ import annotations

import inspect
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, product
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Tiles = tuple[int, ...]
    Call = Callable[[Any, Any], Any]

_LAYOUTS: dict[str, Callable[[Any], Any]] = {
    "a flat tuple": tuple,
    "a flat list": list,
    "a list of lists": lambda it: [it[:3], it[3:6], it[6:]],
    "a tuple of tuples": lambda it: (tuple(it[:3]), tuple(it[3:6]), tuple(it[6:])),
    "one line": lambda it: "".join(it),
    "a NumPy array": lambda it: sys.modules["numpy"].array(it).reshape(3, 3),
    "a flat NumPy array": lambda it: sys.modules["numpy"].array(it),
}
_GOAL = re.compile("goal|target|final|^end|solved|solution|dest", re.IGNORECASE)
_SIDE = re.compile("^(n|k|dim.*|.*size|side|width|height|.*rows|.*cols|.*columns)$", re.IGNORECASE)
_BOARD = re.compile(
    "board|state|tiles|puzzle|grid|mat|data|config|start|init|cur|node", re.IGNORECASE
)
_LINK = re.compile("parent|prev|action|move$|direction", re.IGNORECASE)
_SAMPLE_DEPTH = 9
_CLIMBING_STEPS = 4000


def solve(task: str, file: str, name: str, *details: Any) -> Any:
    module = __import__("adapt").load(file)
    if task == "connect":
        return _connect(module, name, *details)
    return _measure(module, name, *details)


class _Holder:
    """Stands for a node or a solver, of which a heuristic wants only the board and the goal."""

    def __init__(self, board: Any, goal: Any, owner: Any) -> None:
        self.__dict__["given"] = board, goal, owner

    def __getattr__(self, name: str) -> Any:
        board, goal, owner = self.given
        if hasattr(owner, name):
            found = inspect.getattr_static(owner, name)
            return found.__get__(self, owner) if hasattr(found, "__get__") else found
        if name.startswith("__"):
            raise AttributeError(name)
        return goal if _GOAL.search(name) else 3 if _SIDE.match(name) else board


def _filler(function: Any, skipped: int = 0) -> Callable[[Any, Any], list[Any]]:
    """From a board and a goal to its arguments, by the names of its parameters."""
    parameters = list(inspect.signature(function).parameters.values())[skipped:]
    names = [it.name for it in parameters if it.default is it.empty and it.kind < it.VAR_POSITIONAL]
    roles = [
        1 if _GOAL.search(it) else 2 if _SIDE.match(it) else 3 if _LINK.search(it) else 4
        for it in names
    ]
    free = [at for at, role in enumerate(roles) if role == 4]
    free.sort(key=lambda at: not _BOARD.search(names[at]))
    for at, role in zip(free, (0,) if 1 in roles or inspect.isclass(function) else (0, 1)):  # noqa: B905
        roles[at] = role
    return lambda board, goal: [(board, goal, 3, None, 0)[role] for role in roles]


def _maker(kind: type) -> Callable[[Any, Any], Any]:
    fill = _filler(kind)
    return lambda board, goal: kind(*fill(board, goal))


def _ways(module: Any, name: str) -> Iterator[tuple[str, Call]]:
    """Each way of handing it a board and a goal that are in some layout already."""
    *path, last = name.split(".")
    owner: Any = getattr(module, path[0]) if path else None
    function: Any = getattr(owner or module, last)
    function = function.fget if isinstance(function, property) else function
    is_method = inspect.isfunction(function) and owner is not None
    is_method = is_method and not isinstance(inspect.getattr_static(owner, last), staticmethod)
    fill = _filler(function, is_method)
    makers: dict[str, Call] = {}
    for kind in vars(module).values():
        if inspect.isclass(kind) and kind.__module__ == module.__name__:
            with suppress(ValueError, TypeError):
                makers[kind.__name__] = _maker(kind)
    selves: list[Any] = [None]
    if is_method:
        selves = [*filter(None, [makers.get(path[0])]), lambda *given: _Holder(*given, owner)]  # type: ignore[call-arg]
    wrappers: dict[str, Call] = {"": lambda board, goal: board}
    wrappers.update({f" in a {kind}": make for kind, make in makers.items()})
    wrappers[" in an object"] = lambda board, goal: _Holder(board, goal, None)
    for (words, wrap), make_self, wraps_goal in product(wrappers.items(), selves, (False, True)):

        def call(
            board: Any,
            goal: Any,
            wrap: Any = wrap,
            make_self: Any = make_self,
            wraps_goal: bool = wraps_goal,
        ) -> Any:
            arguments = fill(wrap(board, goal), wrap(goal, goal) if wraps_goal else goal)
            return (
                function(make_self(board, goal), *arguments) if make_self else function(*arguments)
            )

        if words or not wraps_goal:
            yield words, call


def _forms(module: Any, name: str, blanks: list[Any]) -> Iterator[tuple[str, Call]]:
    """The plainest first. `blanks` are literals that its source compares things with."""
    alphabets: list[list[Any]] = [list(range(9)), list("012345678")]
    for blank in blanks:
        alphabets += [[blank, *range(1, 9)], *([[blank, *"12345678"]] * isinstance(blank, str))]
    for (words, way), alphabet, layout in product(_ways(module, name), alphabets, _LAYOUTS):
        for by_tile in (False, True):

            def call(
                board: Tiles,
                goal: Tiles,
                way: Any = way,
                marks: Any = alphabet,
                shape: Any = _LAYOUTS[layout],
                by_tile: bool = by_tile,
            ) -> Any:
                target = [marks[it] for it in goal]
                homes = {it: divmod(at, 3) for at, it in enumerate(target)} if by_tile else None
                return way(shape([marks[it] for it in board]), homes or shape(target))

            yield f"{layout}{words}, with {alphabet[0]!r} for the blank", call


def _connect(
    module: Any, name: str, blanks: list[Any], goal: list[int], is_goal_fixed: bool
) -> dict[str, Any]:
    """Of the forms in which it tells boards apart, the one that is kindest to it."""
    fitting, errors = [], []
    sample = _sample(tuple(goal))
    for number, (words, call) in enumerate(_forms(module, name, blanks)):
        try:
            values = [_number(call(board, tuple(goal))) for board in sample]
        except Exception as error:
            errors.append(f"{type(error).__name__}: {error}")
        else:
            fitting.append((len(set(values)), number, words, call))
    most = max((it[0] for it in fitting), default=0)
    scored = []
    for variety, number, words, call in fitting:
        with suppress(Exception):
            if 2 * variety > most and (variety > 1 or _ignores_boards(module, name)):
                own = tuple(goal) if is_goal_fixed else _own_goal(call, tuple(goal))
                pairs = [(call(it, own), far) for it, far in _sample(own).items()]
                excess = sum(max(value - far, 0) for value, far in pairs)
                if is_goal_fixed or call(own, own) <= min(pairs)[0]:
                    scored.append((call(own, own) != 0, excess, number, words, own))
                    if not excess:
                        break
    if not scored:
        return {"error": errors[0] if errors and not fitting else None}
    _, _, number, words, own = min(scored)
    return {"form": number, "words": words, "goal": own}


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise TypeError(f"it returned {value!r:.40}, which is no number")
    return min(float(value), 1e300)


def _ignores_boards(module: Any, name: str) -> bool:
    """As `return 0` does. Otherwise one value for every board means that we called it wrongly."""
    with suppress(Exception):
        return next(_ways(module, name))[1](object(), object()) is not None
    return False


def _swapped(board: Tiles, one: int, other: int) -> Tiles:
    tiles = list(board)
    tiles[one], tiles[other] = tiles[other], tiles[one]
    return tuple(tiles)


def _moves(board: Tiles) -> list[Tiles]:
    blank = board.index(0)
    near = (it for it in range(9) if abs(it // 3 - blank // 3) + abs(it % 3 - blank % 3) == 1)
    return [_swapped(board, blank, cell) for cell in near]


def _sample(goal: Tiles) -> dict[Tiles, int]:
    """Boards with their distances, and some far ones with a bound on it."""
    random, layer, seen, sample = Random(0), [goal], {goal}, {}
    for depth in range(_SAMPLE_DEPTH + 1):
        sample.update(dict.fromkeys(random.sample(layer, min(len(layer), 4)), depth))
        layer = [after for board in layer for after in _moves(board) if after not in seen]
        seen.update(layer)
    board = goal
    for step in range(1000):
        board = random.choice(_moves(board))
        if step % 50 == 49:
            sample.setdefault(board, 31)
    return sample


def _own_goal(call: Call, goal: Tiles) -> Tiles:
    """If it pays no heed to the goal that it is given, the board at which it is 0."""
    random, swaps = Random(0), list(combinations(range(9), 2))
    board, value = goal, call(goal, goal)
    if not value or any(call(goal, other) != value for other in _sample(goal)):
        return goal
    for _ in range(_CLIMBING_STEPS):
        near = _swapped(board, *random.choice(swaps))
        if call(near, goal) <= value or random.random() < 0.02:
            board, value = near, call(near, goal)
        if not value:
            return board
    return goal


def _measure(
    module: Any,
    name: str,
    blanks: list[Any],
    goal: list[int],
    form: int,
    digits: str,
    seconds: float,
) -> dict[str, Any]:
    """Its values on as many boards as there is time for, or up to one on which it crashes."""
    call, target = list(_forms(module, name, blanks))[form][1], tuple(goal)
    tiles, values = bytes(map(int, digits)), []
    deadline = time.perf_counter() + seconds
    for start in range(0, len(tiles), 9):
        try:
            value = call(tiles[start : start + 9], target)
            values.append(value if type(value) is int else _number(value))
        except Exception as error:
            return {"values": values, "error": f"{type(error).__name__}: {error}"}
        if time.perf_counter() > deadline:
            break
    return {"values": values, "error": None}
