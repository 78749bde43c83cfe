"""The lines of a Python solver that no case reached. A pass says nothing about them.

A tracer would be too slow for the hardest cases, which are the very ones that reach the last
lines. So the cases are run again on a copy in which each statement reports its first use.
"""

import ast
import tempfile
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from compare.harness.adapters.adapt.notebooks import code_of
from compare.harness.campaign.runner import Runner
from compare.harness.sources import read_code
from compare.harness.specs import CannotStart, Outside
from compare.hunt.questioning import Questioning
from puzzles.files import shown_path
from puzzles.record import Case

_LEAST_SECONDS, _SHARE = 1.0, 0.1
"""After a case of each kind, it goes on for this long, or this share of the hunt's time."""
_MOST_SHOWN = 6
_REPORTER = """
_crosscheck_seen = set()
def _crosscheck_report(line):
    import os
    _crosscheck_seen.add(line)
    log = os.open({log!r}, os.O_WRONLY | os.O_APPEND)
    os.write(log, b"%d " % line)
    os.close(log)
"""
_REPORT = "{line} in _crosscheck_seen or _crosscheck_report({line})"


class _Watched:
    """One file, and the lines on which the statements of each of its functions begin."""

    def __init__(self, path: Path, log: Path) -> None:
        self.path, self._log = path, log
        log.touch()
        tree = ast.parse(code_of(path) if path.suffix == ".ipynb" else read_code(path))
        self._functions: list[set[int]] = []
        self._watch(tree, None)
        at = sum(map(_must_come_first, tree.body[:2]))
        at += sum(getattr(each, "module", "") == "__future__" for each in tree.body[2:])
        tree.body[at:at] = ast.parse(_REPORTER.format(log=str(log))).body
        self.text = ast.unparse(tree)

    def _watch(self, node: ast.AST, lines: set[int] | None) -> None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            self._functions.append(lines := set())
        for child in ast.iter_child_nodes(node):
            self._watch(child, lines)
        if lines is None:  # What runs as the file is loaded is no part of any case.
            return
        for name, block in ast.iter_fields(node):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                setattr(node, name, list(_reporting(block, lines)))

    def _reached(self) -> set[int]:
        return set(map(int, self._log.read_bytes().split()))

    def is_covered(self) -> bool:
        return self._reached().issuperset(chain(*self._functions))

    def missed(self, in_every_function: bool) -> list[list[int]]:
        """In runs that no reached line interrupts. Nothing for a file that was not used."""
        reached = self._reached()
        used = [lines for lines in self._functions if in_every_function or lines & reached]
        lines = sorted(set().union(*used)) if reached else []
        return [list(run) for is_hit, run in groupby(lines, reached.__contains__) if not is_hit]


def _must_come_first(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or getattr(statement, "module", "") == "__future__"


def _reporting(block: list[ast.stmt], lines: set[int]) -> Iterator[ast.stmt]:
    for statement in block:
        if not _must_come_first(statement):
            lines.add(statement.lineno)
            yield ast.parse(_REPORT.format(line=statement.lineno)).body[0]
        yield statement


def note_unreached(hunt: Questioning) -> None:
    """Fill in `not_run`, and say it in a note. Nothing is said if the copy does not work."""
    runner, validation = hunt.runner, hunt.validation
    spec, adapter = runner.specs[0], runner.adapter
    if not (isinstance(spec, Outside) and adapter and adapter.stage.loads):
        return
    paths = [path.resolve() for path in spec.files() if path.suffix in (".py", ".ipynb")]
    with tempfile.TemporaryDirectory() as folder:
        try:
            files = [_Watched(path, Path(folder, str(at))) for at, path in enumerate(paths)]
            rerun = _run_again(hunt, files)
        except (SyntaxError, RecursionError, CannotStart):
            return
        # Another algorithm's functions are no gap in the test of this one.
        runs = [(it.path, run) for it in files for run in it.missed(not adapter.algorithm)]
    if rerun and runs:
        validation.not_run = [(shown_path(path), line) for path, run in runs for line in run]
        is_all = rerun == len(validation.trials)
        who = "No case" if is_all else f"Of {rerun:,} cases that were watched, none"
        hunt.note(f"{who} reached {_in_words(runs)}")


def _run_again(hunt: Questioning, files: list[_Watched]) -> int:
    """How many cases were run, or 0 if one did not end."""
    edits = {str(file.path): file.text for file in files}
    firsts = list({case.note: case for case in reversed(hunt.passed)}.values())[::-1]
    cases = firsts + [case for case in hunt.passed if all(case is not it for it in firsts)]
    deadline = hunt.referee.elapsed + max(_LEAST_SECONDS, _SHARE * hunt.validation.seconds)
    for done, case in enumerate(cases):
        is_late = done >= len(firsts) and hunt.referee.elapsed > deadline
        if is_late or all(file.is_covered() for file in files):
            return done
        if not _ends(hunt.runner, case, edits, hunt.sequences.was_repeated):
            return 0
    return len(cases)


def _ends(runner: Runner, case: Case[Any], edits: dict[str, str], is_reusable: bool) -> bool:
    job = runner.jobs.make(case.instance, runner.specs[0])
    job = job.but(edits=edits, process="next" if is_reusable else "fresh")
    return runner.perform(case.instance, job).run.finished


def _in_words(runs: list[tuple[Path, list[int]]]) -> str:
    """`solver.py:12, 57–61; board.py:3`"""
    places = []
    for path, group in groupby(runs[:_MOST_SHOWN], lambda each: each[0]):
        spans = ("–".join(map(str, sorted({run[0], run[-1]}))) for _, run in group)
        places.append(f"{shown_path(path)}:{', '.join(spans)}")
    more = f", and {len(runs) - _MOST_SHOWN} more places" if runs[_MOST_SHOWN:] else ""
    return "; ".join(places) + more
