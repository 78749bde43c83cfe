"""The other goal, or other meaning of a move, under which a wrong answer would be right."""

from dataclasses import replace

from puzzles.captions import denies, lines_of
from puzzles.customs import Reading
from puzzles.errors import InputError, as_flag, excerpt, joined, option, worded
from puzzles.record import Options
from puzzles.sliding import answers
from puzzles.sliding.checker import check
from puzzles.sliding.goals import GOAL_NAMES, named_goal
from puzzles.sliding.instance import Sliding
from puzzles.sliding.parity import is_solvable

READINGS = {"blank": "path", "tile": "tile-moves"}


def mover(options: Options) -> str:
    """Whose direction a move names."""
    choice: str = options.get("moves", "blank")
    if choice not in READINGS:
        raise InputError(option("moves") + f" is blank or tile, not {excerpt(choice)}")
    return choice


def other_conventions(instance: Sliding, output: str, options: Options) -> set[str]:
    shape = (instance.rows, instance.columns, instance.pocket)
    goals: dict[tuple[int, ...], str | None] = {instance.goal: None}
    for name in GOAL_NAMES:
        goals.setdefault(named_goal(name, *shape), name)
    return {
        _advice(other_goal, other_mover)
        for moves in READINGS
        for goal, other_goal in goals.items()
        if (other_mover := None if moves == mover(options) else moves) or other_goal
        if _is_right(replace(instance, goal=goal), output, moves)
    }


def _is_right(instance: Sliding, output: str, moves: str) -> bool:
    found = answers.find(instance, output, Reading(READINGS[moves]))
    if not found.answers:
        found = answers.find(instance, output, Reading("tiles"))
    if not found.answers:
        return any(map(denies, lines_of(output))) and not is_solvable(instance)
    return not found.fault and not any(check(instance, it).fault for it in found.answers)


def _advice(goal: str | None, moves: str | None) -> str:
    habits, flags = [], []
    if goal:
        habits.append(f"aims at goal {goal}")
        flags.append(option("goal", goal))
    if moves:
        habits.append(f"names the direction of the {moves}")
        flags.append(option("moves", moves))
    return f"it {' and '.join(habits)}: pass {worded(joined(' ', flags), as_flag)}"
