"""The loop that takes orders. Its arguments are SCRATCH FOLDER FILE NAME LOADING CHANNEL_FD.

`orders.Order` and `orders.Stage` say what these and an order's fields are.
"""

from __future__ import annotations

import gc
import os
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from .calling import Caller
from .loading import Loaded

RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def start_program(order: dict[str, Any]) -> int:
    with Path(order["stdin"] or os.devnull).open("rb") as stream:
        process = subprocess.Popen(order["command"], stdin=stream, cwd=order["folder"])
    process.returncode = 0  # it is reaped with wait4, which gives its peak memory too
    return process.pid


def start_fork(order: dict[str, Any], caller: Caller, channel: Connection) -> int:
    if pid := os.fork():
        return pid
    code = 1
    try:
        os.close(channel.fileno())
        if order["cpu"]:
            signal.setitimer(signal.ITIMER_PROF, order["cpu"])
        code = caller.perform(order)
    finally:
        os._exit(code)


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def can_fork() -> bool:
    """A fork has none of this process's other threads, so it would wait for them for ever."""
    if threading.active_count() > 1 or has_children():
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


def serve(channel: Connection, caller: Caller) -> None:
    forks = can_fork()
    gc.freeze()  # or a collection in the fork would copy every page that holds an object
    channel.send(("ready",))
    while True:
        order = channel.recv()
        began = time.perf_counter()
        if order["task"] == "program":
            try:
                pid = start_program(order)
            except OSError as error:
                channel.send(("refused", f"cannot run {order['command'][0]}: {error.strerror}"))
                return
        elif forks or order["task"] == "outline":
            pid = start_fork(order, caller, channel)
        else:
            channel.send(("spent", caller.perform(order), time.perf_counter() - began, 0, False))
            channel.recv()
        _, status, usage = os.wait4(pid, 0)
        seconds = time.perf_counter() - began
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        channel.send(("done", code, seconds, usage.ru_maxrss * RSS_UNIT, forks and has_children()))


def main() -> None:
    scratch, folder, file, name, loading, descriptor = sys.argv[1:]
    os.set_inheritable(int(descriptor), False)
    for number, stream in ((1, "stdout"), (2, "stderr")):
        os.dup2(os.open(Path(scratch, stream), os.O_WRONLY), number)
    values = os.open(Path(scratch, "values"), os.O_WRONLY)
    os.chdir(folder)
    random.seed(0)
    loaded = Loaded(Path(file), name, loading)
    with suppress(EOFError):
        serve(Connection(int(descriptor)), Caller(loaded, values))
