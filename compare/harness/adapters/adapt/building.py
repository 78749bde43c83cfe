"""Compiling a solver as its row in languages.toml says, once however many processes run it."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from .current import CannotStart, current

BUILD_SECONDS = 120
_DRIVERS = Path(__file__).parents[1] / "drivers"
_MOST_FILES = 300
_LINES_KEPT = 3000


def language_of(file: Path) -> dict[str, Any]:
    for language in current.languages.values():
        if file.suffix in language["endings"]:
            return language
    raise CannotStart(f"{file.name} is in no language that can be built; run it with command()")


def text_of(file: Path) -> str:
    return current.source(file).decode("utf-8-sig", errors="replace")


def build(files: list[Path], source: str, main: str, start: str) -> list[str]:
    """The command that runs it. `source` is the text of the first file, and `main` takes the
    place of its own."""
    language, folder = language_of(files[0]), files[0].parent
    tool = next(filter(None, map(shutil.which, language["tools"])), None)
    if tool is None:
        raise CannotStart(f"{files[0].name} needs {language['tools'][0]}, which is not on PATH")
    texts = {it: text_of(it) for it in [*_beside(files[0], language), *files]}
    texts[files[0]] = source
    names = {it: _name_of(it, folder, texts[it], language) for it in files}
    rewrites = [*language.get("rewrites", ()), *(language.get("call_rewrites", ()) if main else ())]
    for name, more in language.get("rewrites_beside", {}).items():
        rewrites += more if (folder / name).exists() else []
    copies = {
        names.get(file) or os.path.relpath(file, folder): _rewritten(text, rewrites)
        for file, text in texts.items()
    }
    package = re.search(language.get("package", "(?!)"), source)
    jars = [it for place in (folder, folder.parent) for it in place.glob("*.jar")]
    jars += [*folder.glob("lib/*.jar"), *folder.parent.glob("lib/*.jar")]
    words = {
        "tool": tool,
        "folder": str(folder),
        "root": str(folder.joinpath(*[".."] * len(package[1].split(".") if package else ()))),
        "file": names[files[0]],
        "package": package[0] if package else "",
        "jars": os.pathsep.join(filter(None, [*map(str, jars), os.environ.get("CLASSPATH")])),
        "main": main,
        "edits": json.dumps({str(it): text for it, text in texts.items()}),
    }
    listed = list(names.values())
    for name, template in language.get("support", {}).items():
        copies[name] = _filled((_DRIVERS / template).read_text("utf-8"), words)
    if main and "driver" in language:
        driver = _filled((_DRIVERS / language["driver"]).read_text("utf-8"), words)
        name = language["driver"] if language.get("driver_apart") else listed[0]
        copies[name] = copies.get(name, "") + driver
        listed, start = list(dict.fromkeys([name, *listed])), Path(name).stem
    words["driver"] = listed[0]
    words["start"] = (f"{package[1]}." if package else "") + (start or Path(listed[0]).stem)
    key = hashlib.sha256(repr((copies, listed, tool, folder)).encode()).hexdigest()[:20]
    words["build"] = str(current.builds / key)
    includes = [f"-I{it}" for it in sorted({str(Path(name).parent) for name in copies})]
    lists = {"{files}": listed, "{includes}": includes}
    _compile_once(
        Path(words["build"]), copies, [_command(it, words, lists) for it in language["build"]]
    )
    return _command(language["run"], words, lists)


def _beside(file: Path, language: dict[str, Any]) -> Iterator[Path]:
    """What it may include without a word to the compiler, and whatever has been edited."""
    for pattern in language.get("beside", ()):
        yield from islice(sorted(file.parent.glob(pattern)), _MOST_FILES)
    yield from (Path(it) for it in current.edits if file.parent in Path(it).parents)


def _name_of(file: Path, folder: Path, text: str, language: dict[str, Any]) -> str:
    """Java insists on the name of its public class."""
    named = re.search(language.get("file_name", "(?!)"), text)
    inside = str(file.relative_to(folder)) if folder in file.parents else file.name
    return named[1] + file.suffix if named else inside


def _rewritten(text: str, rewrites: list[list[str]]) -> str:
    for pattern, new in rewrites:
        text = re.sub(pattern, new, text, flags=re.MULTILINE)
    return text


def _filled(template: str, words: dict[str, str]) -> str:
    return re.sub(r"<<(\w+)>>", lambda name: words[name[1]], template)


def _command(template: str, words: dict[str, str], lists: dict[str, list[str]]) -> list[str]:
    parts = (lists.get(it) or [it.format(**words)] for it in template.split())
    return [word for part in parts for word in part]


def _compile_once(folder: Path, copies: dict[str, str], commands: list[list[str]]) -> None:
    """The outcome is kept in a file, which is empty if all went well."""
    outcome = folder / "outcome"
    if not outcome.exists():
        with current.off_the_clock(BUILD_SECONDS), folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not outcome.exists():
                for name, text in copies.items():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_text(text, "utf-8")
                (folder / "said").write_text(_complaint(commands, folder), "utf-8")
                (folder / "said").rename(outcome)
    if said := outcome.read_text("utf-8").replace(f"{folder}/", "").splitlines():
        first = next((line for line in said if "error" in line.lower()), said[0])
        raise CannotStart(f"it does not compile: {first.strip()}", "\n".join(said[:_LINES_KEPT]))


def _complaint(commands: list[list[str]], folder: Path) -> str:
    """They are tried in turn, until one succeeds."""
    said = ""
    for command in dict.fromkeys(map(tuple, commands)):
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if not done.returncode:
            return ""
        said = (done.stderr + done.stdout).decode(errors="replace").strip() or "it failed"
    return said
