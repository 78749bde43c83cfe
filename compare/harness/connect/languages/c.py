"""C and C++ files. A call becomes a `main` of its own, in place of the file's."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from compare.harness.connect.calls import Call
from compare.harness.connect.languages.braces import pieces, typed_outline
from compare.harness.connect.languages.c_driver import main_for
from compare.harness.connect.languages.source import Perform, Source, as_tokens, driver
from compare.harness.connect.outline import Outline
from compare.harness.process.orders import Order, Recipe, Stage
from compare.harness.results.connection import Connection
from compare.harness.sources import read_code

_BUILT = "{build}/solver"
_MAIN = re.compile(r"\bmain\s*\(")
_C_HEADERS = "assert.h ctype.h limits.h math.h stdbool.h stdint.h stdio.h stdlib.h string.h"
_CPP_HEADERS = (
    "algorithm array bitset climits cmath cstring deque functional iostream list map numeric queue"
    " set sstream stack string tuple unordered_map unordered_set utility vector"
)
_CONIO = "#include <stdio.h>\n#define getch getchar\n#define clrscr()\n"
"""Courses taught on Windows use it only to clear the screen and to wait for a key."""
_OPTIMISING = (("-O2", "-Werror=return-type"), ("-O0", "-w"))
"""A function that forgets to return runs as its author saw it only if it is not optimised."""


class CSource(Source):
    is_compiled = True
    patience = 0.3
    input_words = (
        r"scanf|getchar|getc\b|fgets|\bgets\b|\bcin\b|getline|ifstream|argv\s*\[\s*\w|fread"
    )

    @property
    def has_main(self) -> bool:
        return self._main is not None

    def outline(self, connection: Connection, perform: Perform) -> Outline:
        return self._outline

    def order(self, connection: Connection, call: Call, given: Order) -> Order:
        if call.arguments is not None:
            stage = Stage(self.folder, recipe=self._recipe(None, given.main))
            return replace(given, stage=stage, command=(_BUILT, *given.command))
        words = [word for step in call.steps for word in step.arguments if word != "it"]
        tokens = (as_tokens(given.parts[word[1:-1]]) if "{" in word else word for word in words)
        files = {**given.files, "order": " ".join(tokens)}
        stage = Stage(self.folder, recipe=self._recipe(call, given.main))
        return replace(given, stage=stage, command=(_BUILT, "{order}", "{values}"), files=files)

    @cached_property
    def _folders(self) -> tuple[Path, ...]:
        """Where its own headers may be."""
        return self.path.parent, self.path.parent / "include", self.path.parent.parent / "include"

    @cached_property
    def _outline(self) -> Outline:
        """With what its own headers define."""
        names = re.findall(r'#\s*include\s*["<](.+?)[">]', self.text)
        headers = (read_code(folder / name) for name in names for folder in self._folders)
        return typed_outline("\n".join([*headers, self.text]))

    @cached_property
    def _main(self) -> tuple[int, int] | None:
        mains = (it.span for it in pieces(self.text) if it.body and _MAIN.search(it.head))
        return next(mains, None)

    @cached_property
    def _recipes(self) -> dict[Call | None, Recipe]:
        return {}

    def _recipe(self, call: Call | None, main: str) -> Recipe:
        """For one call, or with None for the file's own `main`."""
        if call not in self._recipes:
            is_c = self.path.suffix == ".c"
            compiler = self.tool(*(("cc", "gcc", "clang") if is_c else ("c++", "g++", "clang++")))
            name = "solver.c" if is_c else "solver.cpp"
            words = [compiler, "-DONLINE_JUDGE", *(f"-I{it}" for it in (*self._folders, "{build}"))]
            words += ["-o", _BUILT, f"{{build}}/{name}", *self._linked(), "-lm", "-pthread"]
            files = (name, "\n".join(self._code(call, main, is_c))), ("conio.h", _CONIO)
            self._recipes[call] = Recipe(files, tuple((*words, *flags) for flags in _OPTIMISING))
        return self._recipes[call]

    def _code(self, call: Call | None, main: str, is_c: bool) -> Iterator[str]:
        text = self.text
        if "#include" not in text or (not is_c and not self._main):  # as LeetCode would
            yield from (f"#include <{it}>" for it in (_C_HEADERS if is_c else _CPP_HEADERS).split())
            yield "" if is_c else "using namespace std;"
        if call:
            yield driver("driver.h")
            text = re.sub(r"\b(?:private|protected)\s*:", "public:", self._without_main())
            text = re.sub(r"\bclass(\s+\w+\s*\{)", r"struct\1", text)
        else:
            # Its exit code would be whatever a register last held.
            text = re.sub(r"\bvoid(\s+main\s*\()", r"int\1", text)
        yield f'#line 1 "{self.path.name}"\n{text}'
        if call:
            yield '#line 1 "driver"\n' + main_for(call, self._outline, main)

    def _without_main(self) -> str:
        start, end = self._main or (0, 0)
        return self.text[:start] + "\n" * self.text.count("\n", start, end) + self.text[end:]

    def _linked(self) -> Iterator[str]:
        """The neighbours whose headers it includes."""
        for path in self.neighbours:
            is_named = re.search(rf'#\s*include\s*"{re.escape(path.stem)}\.h', self.all_text)
            if is_named and path.suffix == self.path.suffix and not _MAIN.search(read_code(path)):
                yield str(path)
