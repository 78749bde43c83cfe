"""The process that runs adapters. It loads each once, and forks for each call.

Its argument is the descriptor of its channel, over which come a stage and then orders.
`process/orders.py` says what their fields are.
"""

from __future__ import annotations

import gc
import linecache
import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from .claims import Claim, claim
from .current import current
from .loading import unload
from .running import exit_code, watched

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class _Host:
    def __init__(self, channel: Connection) -> None:
        self._channel = channel
        self._adapters: dict[str, dict[str, Any] | BaseException] = {}
        self._own_chance: Any = None
        """The state of `random` after loading, if the solver has seeded it."""
        self._can_fork = True

    def serve(self) -> None:
        while True:
            order = current.order = self._channel.recv()
            if order is None:
                continue
            if not order["edits"] and order["adapter"] not in self._adapters:
                self._load(order)
                self._can_fork = _can_fork()
                gc.freeze()  # or a collection in the fork would copy every page with an object
            if not self._can_fork:
                self._channel.send(("spent", self._call(order), 0, False))
                return
            pid = os.fork() or self._in_fork(order)
            _, status, usage = os.wait4(pid, 0)
            resident = usage.ru_maxrss * _RSS_UNIT
            self._channel.send(("done", exit_code(status), resident, _has_children()))

    def _in_fork(self, order: dict[str, Any] | None) -> int:
        """A fork that stays takes the next orders itself, until it is sent None."""
        code = 1
        try:
            while order:
                current.order = order
                if order["edits"] != current.edits:
                    current.edits = order["edits"]
                    unload()
                    self._load(order)
                code = self._call(order)
                if order["process"] == "fresh" or code:
                    break
                self._channel.send(("kept", 0, 0, False))
                order = self._channel.recv()
        finally:
            os._exit(code)

    def _load(self, order: dict[str, Any]) -> None:
        text, name = order["adapter"], order["name"]
        namespace = {"__name__": "adapter", "__file__": name}
        seed, seeds = random.seed, []

        def noted(*given: Any, **named: Any) -> None:
            seeds.append(given)
            seed(*given, **named)

        seed(0)
        random.seed = noted
        with current.off_the_clock(order["loading"]), _muted():
            try:
                if 'array"' in text:  # or each call would import it, on the solver's clock
                    import_module("numpy")
                exec(compile(text, name, "exec", dont_inherit=True), namespace)
                self._adapters[text] = namespace
            except BaseException as error:
                self._adapters[text] = error
        random.seed = seed
        self._own_chance = random.getstate() if seeds else self._own_chance

    def _call(self, order: dict[str, Any]) -> int:
        pid, adapter, text = os.getpid(), self._adapters[order["adapter"]], order["adapter"]
        linecache.cache[order["name"]] = (len(text), None, text.splitlines(True), order["name"])
        random.seed(order["seed"])
        if self._own_chance:
            random.setstate(self._own_chance)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(order["seed"])
        if order["first_only"]:
            sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
        os.environ.update(order["environment"])
        fields: dict[str, Any] = {}

        def solve() -> None:
            if isinstance(adapter, BaseException):
                fields["unloaded"] = True
                raise adapter
            returned = adapter[order["function"]](*order["arguments"], **order["keywords"])
            fields.update(returned if isinstance(returned, Claim) else claim(returned))

        current.is_solving = True
        current.start_the_clock()
        code = watched(solve)
        if os.getpid() != pid:  # a fork that the solver let run on
            os._exit(code)
        current.is_solving = False
        current.report(elapsed=time.perf_counter() - current.began, cpu=current.cpu(), **fields)
        return code


@contextmanager
def _muted() -> Iterator[None]:
    kept, nowhere = [os.dup(1), os.dup(2)], os.open(os.devnull, os.O_WRONLY)
    for number in (1, 2):
        os.dup2(nowhere, number)
    yield
    for number, stream in enumerate((sys.stdout, sys.stderr), 1):
        with suppress(Exception):
            stream.flush()
        os.dup2(kept[number - 1], number)
    for descriptor in (*kept, nowhere):
        os.close(descriptor)


def _has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _can_fork() -> bool:
    """A fork has none of this process's other threads, so it would wait for them for ever."""
    if threading.active_count() > 1 or _has_children():
        return False
    tasks = Path("/proc/self/task")
    if not tasks.is_dir() or len(list(tasks.iterdir())) == 1:
        return True
    # Some libraries, such as OpenBLAS, stop their threads at a fork and start them again on need.
    os.waitpid(os.fork() or os._exit(0), 0)
    for _ in range(20):
        if len(list(tasks.iterdir())) == 1:
            return True
        time.sleep(0.002)
    return False


def main() -> None:
    descriptor = int(sys.argv[1])
    os.set_inheritable(descriptor, False)
    channel = Connection(descriptor)
    with suppress(EOFError):
        stage = channel.recv()
        current.send, current.languages = channel.send, stage["languages"]
        current.base, current.submission = Path(stage["base"]), stage["submission"]
        current.scratch, current.builds = Path(stage["scratch"]), Path(stage["builds"])
        for number, stream in ((1, "stdout"), (2, "stderr")):
            os.dup2(os.open(current.scratch / stream, os.O_WRONLY), number)
        os.chdir(current.base)
        _Host(channel).serve()
