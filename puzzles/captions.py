"""What programs print around an answer: prompts, labels, timings, and ways to say "no"."""

import re
from collections.abc import Callable, Iterator

_WORD = re.compile(r"[^\W\d_]{2}")
_LABEL = re.compile(r".*(?::|\? |(?<![-=])> )")
_NO_SOLUTION = re.compile(
    r"(?:sorry[,.!] )?(?:there (?:is|are) |(?:the |this )?(?:given )?"
    r"(?:puzzle|board|grid|sudoku|crossword) (?:is |has )?)?"
    r"(?:unsolvable|unsat(?:isfiable)?|infeasible|impossible|not solvable|none|null|false"
    r"|(?:cannot|can't|can not) be solved|invalid(?= [pbgs])"
    r"|no (?:valid )?(?:solutions?|fill|path)(?: exists?| found| possible)?)"
    r"(?: (?:for (?:the|this) (?:given )?)?(?:puzzle|board|grid|sudoku|crossword))?[.!]*",
    re.IGNORECASE,
)


def says_unsolvable(output: str) -> bool:
    """Whether the whole output is one of the usual ways to say that there is no solution."""
    return _NO_SOLUTION.fullmatch(output.strip()) is not None


def has_word(line: str) -> bool:
    return _WORD.search(line) is not None


def after_label(line: str) -> str:
    """The line without a leading `Solution:`, or a prompt that ended in no newline."""
    label = _LABEL.match(line)
    return (
        line[label.end() :].strip() if label and (">" in label[0] or has_word(label[0])) else line
    )


def refuses(lines: list[str]) -> bool:
    return any(says_unsolvable(after_label(line)) for line in lines)


def grid_lines(lines: list[str], is_grid: Callable[[str], bool]) -> Iterator[list[str]]:
    """Ways to tell a grid's lines from captions, the strictest first.

    What follows a label may be a row, or a figure that only looks like one. So no such line is
    taken; then the first, which follows the prompt; then all. `is_grid` tells a row or whole grid.
    """
    rest = [after_label(line) for line in lines]
    labelled = [at for at, line in enumerate(lines) if rest[at] != line and is_grid(rest[at])]
    for taken in map(set, ([], labelled[:1], labelled)):
        yield [text for at, text in enumerate(rest) if at in taken or text == lines[at]]
