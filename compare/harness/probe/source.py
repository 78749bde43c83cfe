"""One file of a solver, or a command: its text, and what can be told of it without running it."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from compare.harness.adapters.adapt.literals import literals
from compare.harness.probe.outline import Outline, Variable
from compare.harness.sources import HEADERS, LANGUAGES, SUFFIXES, neighbours, read_code
from compare.harness.specs import Outside

_DATA_FILE = re.compile(r"""["'](?:\./)?((?:[\w-]+/)?[\w-]+\.(?:txt|in|out|csv|dat))["']""")
_COMPARED = re.compile(
    r"""(?:\] *[=!]==? *|\.index\()(?:["']([^\w"']?|0)["']|(0|-1|None|null)\b)"""
)
_STRING = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_MAIN = re.compile(r"\bmain\s*\(")


@dataclass
class Source:
    spec: Outside
    path: Path | None
    """None for a command."""
    base: Path
    """The folder that its adapter's paths are relative to."""
    python: str | None = None
    """The interpreter that has what it imports, if ours does not."""

    @cached_property
    def text(self) -> str:
        return read_code(self.path) if self.path else ""

    @cached_property
    def neighbours(self) -> list[Path]:
        return neighbours(self.path) if self.path else [it for it in self.spec.files() if it.suffix]

    @cached_property
    def all_text(self) -> str:
        """With its neighbours', and without comments."""
        text = "\n".join([self.text, *map(read_code, self.neighbours)])
        comment = "#.*" if self.is_python else r"//.*|/\*[\s\S]*?\*/" if self.path else "(?!)"
        return re.sub(rf"({_STRING})|{comment}", lambda it: it[1] or "", text)

    @property
    def strings(self) -> list[str]:
        return [it[1:-1] for it in re.findall(_STRING, self.all_text)]

    @property
    def language(self) -> str:
        return SUFFIXES.get(self.path.suffix, "Python") if self.path else ""

    @property
    def row(self) -> dict[str, Any]:
        return LANGUAGES.get(self.language, {"patience": 1.0})

    @property
    def is_python(self) -> bool:
        return self.language == "Python"

    @property
    def patience(self) -> float:
        return float(self.row["patience"])

    @cached_property
    def data_files(self) -> list[str]:
        """Those that it may read or write."""
        return list(dict.fromkeys(_DATA_FILE.findall(self.all_text)))[:4]

    @cached_property
    def marks(self) -> set[str]:
        """Those that it compares a cell with."""
        found = _COMPARED.findall(self.all_text)
        return {it.replace("null", "None") or mark.replace("0", "0 as text") for mark, it in found}

    @property
    def is_for_any_size(self) -> bool:
        """Code that never writes 3, 8 or 9 has no size of its own, and spells out no goal."""
        return self.path is not None and not re.search("[389]", self.all_text)

    def reads(self, what: str = "reads") -> bool:
        """Whether its code reads input at all, or with `stdin` standard input."""
        return self.path is None or re.search(self.row[what], self.all_text) is not None

    @cached_property
    def linked(self) -> list[Path]:
        """The other files to hand to its compiler."""
        if self.path is None or "{files}" not in "".join(self.row.get("build", ())):
            return []
        if "headers" not in self.row:
            return self.neighbours
        included = {Path(it).stem for it in re.findall(r'#\s*include\s*["<](.+)\.h', self.all_text)}
        others = (it for it in self.neighbours if it.suffix not in HEADERS and it.stem in included)
        return [it for it in others if not _MAIN.search(read_code(it))]

    @cached_property
    def outline(self) -> Outline:
        """Of a language other than Python, with what its headers and neighbours define."""
        from compare.harness.probe.grammars import outline_of

        if self.path is None:
            return Outline()
        outline = outline_of(self.path, self.text)
        for path in (
            self.neighbours
            if self.row["build"][0].count("{file") and self.language != "JavaScript"
            else ()
        ):
            other = outline_of(path, read_code(path), self.language)
            known = {it.name for it in outline.entries}
            entries = (
                it for it in other.entries if it.short_name != "main" and it.name not in known
            )
            outline.entries += [replace(it, imported=path.suffix not in HEADERS) for it in entries]
            outline.aliases |= other.aliases
        outline.declared, outline.examples = outline.examples, self.examples(self.text)
        return outline.completed()

    def examples(self, text: str) -> list[Variable]:
        return [Variable(it.name, value=it.value) for it in literals(text)]

    @cached_property
    def main_uses(self) -> set[str]:
        """The names in the top-level statements of a Python file."""
        with suppress(SyntaxError, ValueError):
            kinds = (ast.FunctionDef, ast.ClassDef)
            nodes = (
                n
                for it in ast.parse(self.text).body
                if not isinstance(it, kinds)
                for n in ast.walk(it)
            )
            return {getattr(node, "id", getattr(node, "attr", "")) for node in nodes} - {""}
        return set()

    def own_python(self) -> Path | None:
        """That of a virtual environment beside the file or above it."""
        for folder in self.path.parents[:4] if self.path else ():
            marked = sorted(folder.glob("*/pyvenv.cfg"), key=lambda it: "env" not in it.parent.name)
            for python in (file.parent / "bin" / "python" for file in marked):
                if python.exists():
                    return python
        return None
