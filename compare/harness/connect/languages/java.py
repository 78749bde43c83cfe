"""Java files. One driver, compiled beside them, makes any call by reflection."""

import os
import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from compare.harness.connect.calls import Call
from compare.harness.connect.languages.braces import pieces, typed_outline
from compare.harness.connect.languages.source import Perform, Source, as_tokens, driver
from compare.harness.connect.outline import Outline
from compare.harness.process.orders import Order, Recipe, Stage
from compare.harness.results.connection import Connection
from compare.harness.sources import read_code

_DRIVER = "CrosscheckDriver"
_PACKAGE = re.compile(r"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_TAKEN_FOR_GRANTED = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
_OPTIONS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8")
"""A collector without threads starts soonest, and the other two keep runs alike."""


class JavaSource(Source):
    is_compiled = True
    patience = 1.5
    input_words = r"System\.in\b|\barg[sv]\s*\[\s*\w|StdIn|FileReader|new File\b|Files\."

    @property
    def has_main(self) -> bool:
        return self._main is not None

    def outline(self, connection: Connection, perform: Perform) -> Outline:
        outline = typed_outline(self.text)
        for path in self.neighbours:
            entries = typed_outline(read_code(path)).entries
            outline.entries += [replace(entry, imported=True) for entry in entries]
        return outline

    def order(self, connection: Connection, call: Call, given: Order) -> Order:
        java = (self.tool("java"), *_OPTIONS, "-cp", self._class_path)
        stage = Stage(self.folder, recipe=self._recipe)
        if call.arguments is not None:
            main = self._package + (self._main or self.path.stem).replace(".", "$")
            return replace(given, stage=stage, command=(*java, main, *given.command))
        words = [self._package or "-", len(call.steps)]
        for target, function, arguments in call.steps:
            words += [target or "-", function or "-", len(arguments)]
            for word in arguments:
                words += ["main"] * (word == given.main)
                words.append(as_tokens(given.parts[word[1:-1]]) if "{" in word else word)
        files = {**given.files, "order": " ".join(map(str, words))}
        command = (*java, _DRIVER, "{order}", "{values}")
        return replace(given, stage=stage, command=command, files=files)

    @cached_property
    def _package(self) -> str:
        declared = _PACKAGE.search(self.text)
        return f"{declared[1]}." if declared else ""

    @cached_property
    def _main(self) -> str | None:
        entries = typed_outline(self.text).entries
        return next((entry.owner for entry in entries if entry.short_name == "main"), None)

    @cached_property
    def _class_path(self) -> str:
        folders = (self.path.parent, self.path.parent.parent)
        jars = [jar for it in folders for glob in ("*.jar", "lib/*.jar") for jar in it.glob(glob)]
        places = ["{build}", *map(str, sorted(jars)), os.environ.get("CLASSPATH")]
        return os.pathsep.join(filter(None, places))

    @cached_property
    def _recipe(self) -> Recipe:
        """The neighbours that it seems to name may be other programs, so it is tried alone too."""
        files = dict(map(_copy, [*self.neighbours, self.path]))
        files[f"{_DRIVER}.java"] = driver(f"{_DRIVER}.java")
        root = self.path.parents[min(self._package.count("."), len(self.path.parents) - 1)]
        javac: tuple[str, ...] = (
            self.tool("javac"),
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC",
            "-nowarn",
        )
        javac += ("-encoding", "UTF-8", "-cp", self._class_path, "-d", "{build}")
        javac += ("-sourcepath", str(root))
        choices = dict.fromkeys(
            [(_copy(self.path)[0], f"{_DRIVER}.java")[::-1], tuple(files)[::-1]]
        )
        commands = [(*javac, *(f"{{build}}/{name}" for name in names)) for names in choices]
        return Recipe(tuple(files.items()), tuple(commands[::-1]))


def _copy(path: Path) -> tuple[str, str]:
    """A file under the name that Java insists on, with LeetCode's imports if it has none."""
    text = read_code(path)
    outer = (text[slice(*it.span)] for it in pieces(text) if not it.owner)
    public = (re.search(r"^\s*public\s[\w ]*?class\s+(\w+)", head, re.M) for head in outer)
    name = next((match[1] for match in public if match), path.stem)
    if not re.search(r"^\s*import\s", text, re.MULTILINE):
        package = _PACKAGE.search(text)
        at = package.end() if package else 0
        text = text[:at] + _TAKEN_FOR_GRANTED + text[at:]
    return f"{name}.java", text
