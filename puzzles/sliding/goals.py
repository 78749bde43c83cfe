"""The goals that have names. With a pocket, each leaves the hole in the pocket."""

from functools import lru_cache

GOAL_NAMES = ("last", "first", "spiral")
_OTHER_NAMES = {"snail": "spiral"}


def goal_name(text: str) -> str | None:
    """Which of `GOAL_NAMES` a user means, if any."""
    name = text.strip().lower()
    return name if name in GOAL_NAMES else _OTHER_NAMES.get(name)


@lru_cache(maxsize=16)
def named_goal(name: str, rows: int, columns: int, pocket: bool) -> tuple[int, ...]:
    size = rows * columns
    order = _spiral(rows, columns) if name == "spiral" else list(range(size))
    if pocket:
        order.append(size)
    elif name == "first":
        order.append(order.pop(0))
    goal = [0] * len(order)
    for tile, cell in enumerate(order[:-1], 1):
        goal[cell] = tile
    return tuple(goal)


def _spiral(rows: int, columns: int) -> list[int]:
    """The cells clockwise from the top-left corner inwards."""
    rest = [tuple(range(row * columns, (row + 1) * columns)) for row in range(rows)]
    order: list[int] = []
    while rest:
        order += rest[0]
        rest = list(zip(*rest[1:], strict=True))[::-1]
    return order
