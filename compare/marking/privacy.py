"""Taking the marker's paths out of what a solver's hunt has recorded."""

import os
import re
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec

from compare.hunt.huntfile import SolverRecord

Record = TypeVar("Record")

_OUR_ROOT = Path(__file__).parents[2]
_FOLDERS = re.compile(r"""(?:(?<![^\s"'(\[=,`])|file://)(/[^\s/"']+)/(?:[^\s/"']+/)*""")


def moved(solver: SolverRecord, folder: Path, to: str) -> SolverRecord:
    """With the paths in `folder` begun by `to`, which is empty or ends in a slash."""
    prefix = re.compile(rf"(?:file://)?{re.escape(str(folder))}(/?)")
    return _rewritten(
        solver, lambda text: prefix.sub(lambda it: to if it[1] else to.rstrip("/") or ".", text)
    )


def for_its_author(solver: SolverRecord, folder: Path) -> SolverRecord:
    """Of any file outside its own folder, only the name is left."""
    solver = moved(solver, folder, "")
    findings = [
        replace(
            finding,
            detail=_bare(finding.detail),
            remarks=list(map(_bare, finding.remarks)),
            pictures=[(title, text if title else _bare(text)) for title, text in finding.pictures],
            instance=finding.instance and _rewritten(finding.instance, _bare),
        )
        for finding in solver.findings
    ]
    notes = list(map(_bare, solver.notes))
    return replace(solver, detail=_bare(solver.detail), notes=notes, findings=findings)


def _bare(text: str) -> str:
    # These may have spaces in them, so no pattern would find their ends.
    known = (Path.cwd(), _OUR_ROOT, sys.prefix, sys.base_prefix, tempfile.gettempdir(), Path.home())
    for folder in sorted(map(str, known), key=len, reverse=True):
        text = re.sub(rf"""(?:file://)?(?<![\w.]){re.escape(folder)}/(?:[^\s/"']+/)*""", "", text)
    return _FOLDERS.sub(lambda path: "" if os.path.isdir(path[1]) else path[0], text)  # noqa: PTH112


def _rewritten(record: Record, change: Callable[[str], str]) -> Record:
    def visit(value: object) -> object:
        if isinstance(value, dict):
            return {key: visit(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return list(map(visit, value))
        return change(value) if isinstance(value, str) else value

    return msgspec.convert(visit(msgspec.to_builtins(record, enc_hook=str)), type(record))
