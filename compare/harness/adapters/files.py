"""Adapters as files for a user to keep: all of a solver's algorithms in one, in any folder."""

import ast
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from shlex import quote

from compare.harness.adapters.adapter import FILL_IN, unsealed
from compare.harness.sources import ADAPTER_ENDING
from compare.harness.specs import CannotConnect
from puzzles.files import write_atomically

_OF_THE_WHOLE = ("UNTESTED", "LEFT_OUT")


def name_for(solver: str) -> str:
    path = Path(solver.removeprefix("cmd:").split()[-1] if solver.startswith("cmd:") else solver)
    stem = (path if path.name else path.resolve()).name.partition(":")[0].split(".")[0]
    return (re.sub(r"[^\w-]+", "_", stem) or "solver") + ADAPTER_ENDING


def moved(text: str, old: Path, new: Path) -> str:
    """With its paths relative to another folder."""
    text = unsealed(text)
    if old.resolve() == new.resolve():
        return text

    def path(match: re.Match[str]) -> str:
        name = os.path.relpath(old.resolve() / json.loads(match[0]), new.resolve())
        return json.dumps(name, ensure_ascii=False)

    string = r'"(?:\\.|[^"\\\n])*"'
    text = re.sub(rf"(= command\({string})\)", r'\1, folder=".")', text)
    paths = rf"= (?:load|program)\({string}(?:, {string})*|folder={string}|^PYTHON = \"\.[^\"]*\""
    return re.sub(paths, lambda it: re.sub(string, path, it[0]), text, flags=re.MULTILINE)


def merged(texts: Mapping[str, str]) -> str:
    """One adapter from those of several algorithms. Each `solve` becomes `solve_NAME`."""
    if len(texts) == 1:
        return next(iter(texts.values()))
    helpers: set[str] = set()
    openings: dict[str, str] = {}
    constants: dict[str, dict[str, object]] = {}
    functions = []
    for variant, text in texts.items():
        name = re.sub(r"\W+", "_", variant).strip("_")
        for node in ast.parse(text).body[1:]:
            code = ast.get_source_segment(text, node) or ""
            if isinstance(node, ast.ImportFrom):
                helpers |= {it.name for it in node.names}
            elif isinstance(node, ast.FunctionDef):
                functions.append(code.replace("def solve(", f"def solve_{name}(", 1))
            elif (target := code.partition(" =")[0]).isupper():
                constants.setdefault(target, {})[name] = ast.literal_eval(code.partition("= ")[2])
            elif openings.setdefault(target, code) != code:
                text = re.sub(rf"\b{target}\b(?=\.\w+\(| =)", f"{target}_{len(openings)}", text)
                return merged({**texts, variant: text})
    stated = []
    for target, values in constants.items():
        first, *others = values.values()
        is_shared = len(values) == len(texts) and all(it == first for it in others)
        stated.append(f"{target} = {first if is_shared or target in _OF_THE_WHOLE else values!r}")
    heading = next(iter(texts.values())).partition("\n")[0].removesuffix('"""')
    head = [f'{heading}"""', "", f"from adapt import {', '.join(sorted(helpers))}", ""]
    return "\n\n\n".join(["\n".join([*head, *openings.values(), *stated]), *functions]) + "\n"


def save_draft(error: CannotConnect, solver: str, folder: Path) -> Path:
    """One that the user may have worked on is kept, and the new one gets the next name."""
    text, name = moved(error.draft, error.folder, folder), name_for(solver)
    stem, number = name.removesuffix(ADAPTER_ENDING), 1
    while (folder / name).exists() and (folder / name).read_bytes() != text.encode():
        number += 1
        name = f"{stem}-{number}{ADAPTER_ENDING}"
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / name, text)
    return folder / name


def how_to_finish(path: Path, puzzle: str) -> str:
    command = f"compare validate {quote(puzzle)} {quote(str(path))}"
    return f"A draft adapter is in {path}. Finish its lines marked {FILL_IN}, and run:\n  {command}"
