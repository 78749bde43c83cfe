"""Help with a grid's words: what a list leaves out, their clues, and what fits a slot."""

from typing import Annotated

from msgspec import Meta

from compare.make import api as make
from compare.web.crossword.word_lists import StyleName, WithWords, read_grid, words_of
from compare.web.fields import Flag, Text, blaming, whole
from compare.web.tasks import Json, Task, Work, ready
from puzzles.crossword.instance import LARGEST_SIDE
from puzzles.crossword.record import PUZZLE
from puzzles.crossword.styles import CLASSIC

MOST_CANDIDATES = 100

Line = Annotated[int, whole(0, LARGEST_SIDE - 1)]
Answer = Annotated[str, Meta(min_length=1, max_length=LARGEST_SIDE)]


class Clues(WithWords):
    answers: Annotated[
        list[Answer], Meta(max_length=LARGEST_SIDE**2, description="a list of a grid's words")
    ]
    style: StyleName = CLASSIC.name


class Candidates(WithWords):
    grid: Text
    row: Line
    column: Line
    across: Flag = True


def examine(request: WithWords) -> Work:
    words = words_of(request)
    entries = {"left_out": words.file.left_out, "doubts": words.file.doubts}
    named = {name: [it._asdict() for it in some] for name, some in entries.items()}
    return ready({**named, "notes": words.notes})


def clues(request: Clues) -> Work:
    words = words_of(request)
    found = make.clues_for(
        request.answers, words=words.file, style=request.style, language=words.language
    )
    phrases = words.file.phrases
    known = (word for word in request.answers if word in found or word in phrases)
    texts = {it: {"text": found.get(it, ""), "lengths": phrases.get(it)} for it in known}
    return ready({"clues": texts, "listed": [it for it in texts if it in words.file.clues]})


def candidates(request: Candidates) -> Work:
    words = words_of(request)
    crossword = read_grid(request.grid, words.file.words, words.language)

    def work(task: Task) -> Json:
        with blaming("grid"):
            found = make.slot_candidates(
                PUZZLE.text(crossword),
                (request.row, request.column),
                request.across,
                words=words.file,
                language=words.language,
                limit=MOST_CANDIDATES + 1,
                cancel=task.cancel,
            )
        best = [candidate._asdict() for candidate in found[:MOST_CANDIDATES]]
        return {"candidates": best, "more": len(found) > len(best)}

    return work


ACTIONS = (examine, clues, candidates)
