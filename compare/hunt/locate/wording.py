"""Suspects and fixes in words."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from textwrap import dedent

from compare.hunt.locate import patches
from compare.hunt.locate.bench import Line
from compare.hunt.locate.edits.change import Edit
from compare.hunt.locate.hints import Hint, Suspect
from compare.hunt.locate.trials import Trial
from puzzles.wording import plural

_SHOWN_SUSPECTS = 3
_LONGEST_LINE = 200
_NEAR = 2
"""In lines."""


def suspect(line: Line) -> Suspect:
    source, number = line
    text = source.text_of(number).encode(errors="surrogateescape").decode(errors="replace")
    return Suspect(source.name, number, text.strip()[:_LONGEST_LINE])


def place(line: Line) -> str:
    source, number = line
    where = f"{source.name}:{number}"
    if source.path.suffix == ".ipynb":
        cells = patches.code_cells(source.path.read_bytes())
        cell, first = max((cell, first) for cell, first, _ in cells if first <= number)
        where += f" (code cell {cell}, line {number - first + 1})"
    function = source.function_at(number)
    return f"{where}, in {function}" if function else where


def of_suspects(lines: Sequence[Line], preface: str = "") -> Hint:
    shown = lines[:_SHOWN_SUSPECTS]
    code = "\n".join(f"  {place(line)}\n      {suspect(line).text}" for line in shown)
    heading = "The likeliest lines, in order:" if shown[1:] else "The likeliest line:"
    return Hint("lines", f"{preface} {heading}".strip(), code)


def nothing(is_elusive: bool) -> Hint:
    why = "it did not fail when it was run again" if is_elusive else "the search ended too soon"
    return Hint("lines", f"No faulty line can be named: {why}.")


def no_fix(tried: int, was_interrupted: bool) -> str:
    if was_interrupted:
        return f"The search for a fix was stopped after {plural(tried, 'change')}."
    return f"No fix was found among {plural(tried, 'small change')}."


def of_fix(trial: Trial, saved: Path | None) -> list[Hint]:
    """A paragraph for each edit, and with the last, what they achieve together."""
    edits = sorted(trial.edits, key=lambda edit: (edit.source.name, edit.lines[0]))
    steps: dict[Line, list[Edit]] = {}
    for edit in edits:
        steps.setdefault(edit.place, []).append(edit)
    hints = []
    for number, (line, step) in enumerate(steps.items(), 1):
        opening = f"{'Most likely' if number == 1 else 'And'} at {place(line)}{_elsewhere(step)}"
        these = "this change" if number == 1 else "both changes" if number == 2 else "all these"
        ending = f". With {these} {_achievement(trial)}:" if number == len(steps) else ":"
        hints.append(Hint("fix", opening + ending, _outdented(patches.excerpt(step))))
    closing, command = _reservations(trial), ""
    if saved:
        root = patches.root_of(edits)
        words = ["-C", str(root), "apply", str(saved.absolute())] if root else ["apply", str(saved)]
        command = "  git " + shlex.join(words)
        closing.append("Your files are unchanged. To apply the fix:")
    return [*hints, Hint("fix", " ".join(closing), command)] if closing else hints


def _elsewhere(step: list[Edit]) -> str:
    """A fault may be mended some way from its line, as a count is where it is printed."""
    source, number = step[0].place
    changed = [source.line_at(splice.start) for it in step for splice in it.splices]
    if source.path.suffix == ".ipynb" or any(abs(it - number) <= _NEAR for it in changed):
        return ""
    return f" (mended at line {min(changed)})"


def _achievement(trial: Trial) -> str:
    if trial.mends_all:
        return f"it passes that case and {plural(trial.fresh, 'other')}"
    mended, failures = len(trial.mended), len(trial.mended) + len(trial.left)
    return f"it passes {mended} of {failures} cases that it failed, and breaks nothing"


def _reservations(trial: Trial) -> list[str]:
    said = []
    if not trial.mends_all:
        said.append("This fix is partial: there is more to be found.")
    elif not trial.is_enough:
        said.append("There was no time for enough cases to be sure of it, so hunt again.")
    if trial.cut_out:
        names = dict.fromkeys(it.function_at(line) for it, line in sorted(trial.cut_out, key=place))
        where = f" of {', '.join(filter(None, names))}" if any(names) else ""
        lines = plural(len(trial.cut_out), "line")
        said.append(f"But it keeps {lines}{where} from running, so the fault may be there.")
    if trial.drops_a_return:
        said.append("It removes a `return`, which a rarer case may need, so hunt again.")
    if trial.loses_speed:
        said.append("But then it is too slow on some cases.")
    if trial.loses_givens:
        said.append("But then it assumes that the givens don't clash.")
    elif trial.assumes_givens:
        said.append("It still assumes that the givens don't clash.")
    return said


def _outdented(excerpt: str) -> str:
    """Lines from deep in a function keep their order of depth, and one step of it."""
    rows = excerpt.split("\n")
    inner = dedent("\n".join("" if row == " …" else row[1:] for row in rows)).split("\n")
    return "\n".join(
        row if row == " …" else f"{row[0]}    {text}".rstrip()
        for row, text in zip(rows, inner, strict=True)
    )
