"""What a first solver finds easy."""

from collections import deque

from puzzles.sliding.instance import Sliding
from puzzles.sliding.play import swapped


def is_easy(instance: Sliding, steps: int) -> bool:
    """Whether a breadth-first search ends within so many moves, at the goal or for lack of any."""
    seen, waiting = {instance.board}, deque([instance])
    while waiting and instance.goal not in seen and steps >= 0:
        current = waiting.popleft()
        blank = current.board.index(0)
        for _, cell in current.moves[blank]:
            steps -= 1
            if (following := swapped(current, blank, cell)).board not in seen:
                seen.add(following.board)
                waiting.append(following)
    return steps >= 0
