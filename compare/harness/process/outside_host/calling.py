"""Carrying out one order, and writing what came of it as JSON."""

from __future__ import annotations

import ast
import atexit
import dis
import inspect
import json
import os
import random
import sys
import threading
import time
from contextlib import suppress
from functools import reduce
from importlib import import_module
from pathlib import Path
from types import CoroutineType, ModuleType
from typing import Any

from .demonstration import with_examples
from .loading import Loaded, trace_of
from .outlining import outline
from .values import MOST_KEPT, fields_of, plain, with_ancestors

_RAISE = dis.opmap["RAISE_VARARGS"]
_MOST_PROBED = 2500
"""Items in a variable that may hold the answer to a probe. Larger ones are tables."""
_LIBRARIES = (str(Path(os.__file__).parent), str(Path(__file__).parent))


class Caller:
    def __init__(self, loaded: Loaded, descriptor: int) -> None:
        self._loaded = loaded
        self._descriptor = descriptor
        self._random = random.getstate()  # a fork reseeds it, even if the solver chose a seed
        self._namespace = loaded.namespace
        self._globals: dict[str, Any] = {}
        """As they were before a probe."""
        self._held: dict[str, Any] = {}
        """The argument and the object, as the call has left them."""
        self._values: dict[str, Any] = {}

    def perform(self, order: dict[str, Any]) -> int:
        """The exit code."""
        pid, code = os.getpid(), 0
        random.setstate(self._random)
        self._redirect(order)
        if order["task"] == "call" and not order["wanted"]:
            self._globals = _each_kept(self._namespace, "")
        began = time.perf_counter()
        try:
            getattr(self, f"_{order['task']}")(order)
        except SystemExit as stop:
            code = _exit_code(stop)
        except BaseException as error:
            code = 1
            sys.stderr.write(trace_of(error))
            if _is_deliberate(error):
                self._values["raised"] = type(error).__name__
        self._values["seconds"] = time.perf_counter() - began
        if os.getpid() == pid:  # not a fork that the solver let run on
            self._report(order["wanted"])
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        return code

    def _redirect(self, order: dict[str, Any]) -> None:
        if order["stdin"]:
            os.dup2(os.open(order["stdin"], os.O_RDONLY), 0)
        if order["folder"]:
            os.chdir(order["folder"])
        if order["first_only"]:
            sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]

    def _outline(self, order: dict[str, Any]) -> None:
        self._values["returned"] = outline(self._loaded, order["command"][0])

    def _script(self, order: dict[str, Any]) -> None:
        loaded = self._require_loaded()
        sys.argv = [str(loaded.file), *order["command"]]
        values = {target: order["parts"][words[0][1:-1]] for target, _, words in order["steps"]}
        self._namespace = loaded.new_module("__main__")
        loaded.execute(with_examples(loaded.tree, values).body, self._namespace)
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
        atexit._run_exitfuncs()

    def _call(self, order: dict[str, Any]) -> None:
        self._require_loaded()
        for target, function, words in order["steps"]:
            arguments = [self._argument(word, order) for word in words]
            if function and order["main"] in words:
                self._held.setdefault("argument", arguments[words.index(order["main"])])
            if not function:
                value = arguments[0]
            elif words and words[0].startswith("**"):
                value = _spread(self._named(function), arguments[0])
            else:
                value = self._named(function)(*arguments)
            if isinstance(value, CoroutineType):
                value = import_module("asyncio").run(value)
            if target:
                self._assign(target, value)
        if not target:
            lazy = 2 if order["first_only"] else None
            self._values["returned"] = plain(with_ancestors(value), lazy=lazy)

    def _require_loaded(self) -> Loaded:
        if self._loaded.error:
            sys.exit(f"importing it failed:\n{self._loaded.error}")
        return self._loaded

    def _argument(self, word: str, order: dict[str, Any]) -> Any:
        if not word.endswith("}"):
            is_literal = word.isdecimal() or word == "None"
            return ast.literal_eval(word) if is_literal else self._named(word)
        role = word.strip("*{}")
        value = order["parts"][role]
        if role in order["arrays"]:
            value = import_module("numpy").array(value)
        return value

    def _named(self, name: str) -> Any:
        first, *others = name.split(".")
        if first != "it" and first not in self._namespace:
            raise NameError(f"{self._loaded.file.name} has no {first}")
        root = self._held["object"] if first == "it" else self._namespace[first]
        return reduce(getattr, others, root)

    def _assign(self, target: str, value: Any) -> None:
        owner, _, name = target.rpartition(".")
        if owner:
            setattr(self._named(owner), name, value)
        elif name == "it":
            self._held["object"] = value
        else:
            self._namespace[name] = value

    def _report(self, wanted: str) -> None:
        """`wanted` is where the answer is, such as `global.grid`. While probing, it is empty."""
        place, name, *_ = [*wanted.split("."), ""]
        if place in ("", "argument") and "argument" in self._held:
            self._values["argument"] = _kept(self._held["argument"])
        if place in ("", "object") and "object" in self._held:
            self._values["object"] = _each_kept(fields_of(self._held["object"]), name)
        if place in ("", "global"):
            kept = _each_kept(self._namespace, name)
            changed = (key for key, it in kept.items() if name or it != self._globals.get(key))
            self._values["global"] = {key: kept[key] for key in changed}
        text = json.dumps(self._values).encode()
        while text:
            text = text[os.write(self._descriptor, text) :]


def _kept(value: Any, most: int = MOST_KEPT) -> Any:
    with suppress(Exception):
        return plain(with_ancestors(value), most, lazy=0)
    return None


def _each_kept(variables: dict[str, Any], only: str) -> dict[str, Any]:
    return {
        name: _kept(value, MOST_KEPT if only else _MOST_PROBED)
        for name, value in list(variables.items())
        if name == only or not (only or name.startswith("__") or callable(value))
        if not isinstance(value, ModuleType)
    }


def _spread(function: Any, instance: Any) -> Any:
    """A dict's entries are the arguments if the function's parameters have their names."""
    if not isinstance(instance, dict):
        return function(instance)
    parameters = inspect.signature(function).parameters
    needed = {name for name, it in parameters.items() if it.default is it.empty}
    given = {key: it for key, it in instance.items() if key in parameters}
    return function(**given) if given and needed <= given.keys() else function(instance)


def _exit_code(stop: SystemExit) -> int:
    if stop.code is None or isinstance(stop.code, int):
        return (stop.code or 0) % 256
    print(stop.code, file=sys.stderr)
    return 1


def _is_deliberate(error: BaseException) -> bool:
    """Whether a `raise` in the solver's own code threw it, and not Python or a library."""
    frames = error.__traceback__
    while frames and frames.tb_next:
        frames = frames.tb_next
    if frames is None or isinstance(error, NotImplementedError):
        return False
    code = frames.tb_frame.f_code
    is_library = code.co_filename.startswith(_LIBRARIES) or "-packages" in code.co_filename
    return code.co_code[frames.tb_lasti] == _RAISE and not is_library
