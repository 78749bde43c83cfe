"""A judged instance as captions and pictures, for a terminal, a report or a test failure."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from compare.harness.results.model import InstanceResult, Run
from compare.harness.results.summary import outcome
from puzzles.errors import Message
from puzzles.record import Puzzle

Exhibit = tuple[str, str]
"""A caption and a plain-text picture. Either may be empty."""


def complaint(run: Run) -> str:
    """What went wrong with a run that is wrong or did not finish."""
    if run.wrong:
        return f"{run.solver} is wrong: {run.wrong}" + (f" ({run.message})" if run.message else "")
    word = "timed out" if run.status == "timeout" else outcome(run)
    word = "ran out of memory" if run.status == "memory" else word
    return f"{run.solver} {word}" + (f": {run.message}" if run.message else "")


def _best_answer(puzzle: Puzzle[Any], instance: object, result: InstanceResult) -> str | None:
    """The highest-scoring of those that the checker accepted. In a tie, the judge's own."""
    if result.solution is None:
        return None
    answers = (run.answer for run in result.runs if run.status == "solved" and not run.wrong)
    return max([result.solution, *filter(None, answers)], key=partial(puzzle.score, instance))


def _as_sentence(text: str) -> str:
    first, *rest = Message(text).parts
    if isinstance(first, str):
        first = first[:1].upper() + first[1:]
    return Message(first, *rest, "" if text.endswith(".") else ".")


def exhibits(puzzle: Puzzle[Any], instance: object, result: InstanceResult) -> Iterator[Exhibit]:
    certificate = puzzle.certificate(instance, False) if result.truth == "unsolvable" else None
    marks = certificate.marks if certificate else ()
    failures = {complaint(run): run for run in result.runs if run.failed}
    apart = failures or not puzzle.draws_over_instance
    solution = _best_answer(puzzle, instance, result)
    question = puzzle.draw(instance, None if apart else solution, marks)

    def beyond_question(picture: str) -> str:
        """A path is drawn under its board, which need not be drawn again."""
        return picture.removeprefix(question + "\n")

    yield "", question
    if result.reason:
        yield _as_sentence(result.reason), ""
    for caption, run in failures.items():
        if run.answer is None:
            yield caption, ""
        else:
            broken = () if puzzle.question == "all" else puzzle.check(instance, run.answer).marks
            picture = puzzle.draw(instance, run.answer, broken)
            yield caption, "" if picture == question else beyond_question(picture)
    if apart and solution is not None:
        right = puzzle.draw(instance, solution)
        if right == question:
            yield "It is solved as it stands.", ""
        else:
            yield "A right answer:", beyond_question(right)
    for run in result.runs:
        if run.message and not run.failed and run.status in ("gave-up", "solved"):
            yield f"{run.solver}: {run.message}", ""


def as_text(puzzle: Puzzle[Any], instance: object, result: InstanceResult) -> str:
    parts = ("\n".join(filter(None, exhibit)) for exhibit in exhibits(puzzle, instance, result))
    return "\n\n".join(parts)
