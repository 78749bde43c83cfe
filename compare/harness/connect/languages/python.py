"""Python files. Their outline comes from importing them, in a process of their own."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec

from compare.harness.connect.calls import Call
from compare.harness.connect.languages.source import Perform, Source
from compare.harness.connect.outline import Outline
from compare.harness.process.orders import Order, Stage
from compare.harness.results.connection import Connection

_ENVIRONMENTS = (".venv", "venv", "env", ".env")
_LEVELS_UP = 4


class PythonSource(Source):
    patience = 0.15
    layouts = None
    input_words = r"\binput\s*\(|stdin|argv|argparse|fileinput|\bopen\(|loadtxt|read_text"

    def outline(self, connection: Connection, perform: Perform) -> Outline:
        stage = self._stage(connection, "whole" if connection.whole else "definitions")
        attempt = perform(Order(stage, "outline", (stage.name,), wanted="returned"))
        if attempt.reply is None or attempt.reply.code:
            return Outline(error=attempt.run.message)
        return msgspec.convert(attempt.reply.values["returned"], Outline)

    def order(self, connection: Connection, call: Call, given: Order) -> Order:
        if call.arguments is not None:
            return replace(given, stage=self._stage(connection, "imports"), task="script")
        stage = self._stage(connection, "whole" if connection.whole else "definitions")
        return replace(given, stage=stage, task="call")

    def own_python(self) -> str | None:
        """That of a virtual environment beside the file or above it, as a path to store."""
        for folder in self.path.parents[:_LEVELS_UP]:
            marked = sorted(folder.glob("*/pyvenv.cfg"))
            marked.sort(key=lambda file: file.parent.name not in _ENVIRONMENTS)
            for python in (file.parent / "bin" / "python" for file in marked):
                if python.exists():
                    return os.path.relpath(python, self.spec.directory)
        return None

    def _stage(
        self, connection: Connection, loading: Literal["whole", "definitions", "imports"]
    ) -> Stage:
        python = connection.python and str(Path(self.spec.directory, connection.python))
        return Stage(self.folder, str(self.path), self.spec.function or "", loading, python)
