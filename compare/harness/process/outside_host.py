"""A script that starts an outside solver once for each instance.

    outside_host.py SCRATCH DIRECTORY FUNCTION COMMAND... CHANNEL_FD

With an empty FUNCTION, COMMAND is a program. Otherwise it is a Python file, imported once; each
call is made in a fresh fork, so that no state passes between instances and every failure replays.
Input and output are files in SCRATCH, which cannot fill up and block as pipes do.

It imports nothing of Crosscheck's, so that the solver's neighbours may have any name.
"""

import importlib.util
import inspect
import os
import random
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from enum import Enum
from functools import reduce
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def as_text(value: Any) -> str:
    """What a function returned, laid out as a program would print it."""
    if inspect.iscoroutine(value):
        import asyncio

        return as_text(asyncio.run(value))
    if value is None or value is False:
        return "unsolvable"
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, str | dict) or not isinstance(value, Iterable):
        return str(value)
    items = list(value)
    if not any(isinstance(item, Iterable) for item in items):
        return " ".join(map(as_row, items))
    rows = [as_row(item) for item in items]
    return ("\n\n" if any("\n" in row for row in rows) else "\n").join(rows)


def as_row(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    items = list(value)
    nested = any(isinstance(item, Iterable) and not isinstance(item, str) for item in items)
    return ("\n" if nested else " ").join(map(as_row, items))


def load(file: Path) -> object:
    """Import the file with its neighbours on the path, as part of its package if it has one."""
    root = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    sys.path[:0] = [str(root), str(file.parent)]
    sys.path.append(str(Path.cwd()))
    sys.argv = [str(file)]
    for neighbour in file.parent.glob("*.py"):
        if neighbour.stem != "__main__":
            sys.modules.pop(neighbour.stem, None)
    stem = "solver" if file.stem == "__main__" else file.stem.replace(".", "_")
    name = ".".join([*file.parent.relative_to(root).parts, stem])
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # From its source: cached bytecode misses an edit made within a second that keeps the size.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def redirect(scratch: Path) -> None:
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        with (scratch / name).open("ab") as stream:
            os.dup2(stream.fileno(), descriptor)


def print_error(error: BaseException) -> None:
    """The traceback from the solver's own first frame."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((__file__, "<frozen")):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()


def call(function: Callable[[str], object], scratch: Path) -> NoReturn:
    code = 1
    try:
        text = (scratch / "instance.txt").read_text("utf-8")
        pid, began = os.getpid(), time.perf_counter()
        answer = as_text(function(text))
        seconds = time.perf_counter() - began
        if os.getpid() == pid:  # not a fork that the solver let run on
            (scratch / "returned").write_text(f"{seconds}\n{answer}", "utf-8", "replace")
        code = 0
    except BaseException as error:
        print_error(error)
    finally:
        try:
            flush()
        finally:
            os._exit(code)


def start_program(command: list[str], scratch: Path) -> int:
    instance = scratch / "instance.txt"
    arguments = [word.replace("{file}", str(instance)) for word in command]
    with instance.open("rb") as stream:
        process = subprocess.Popen(arguments, stdin=stream)
    process.returncode = 0  # it is reaped with wait4, which gives its peak memory too
    return process.pid


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind("")
    except TypeError:
        return False
    except ValueError:  # compiled code may have no signature
        pass
    return True


def find_function(channel: Connection, file: Path, name: str) -> Callable[[str], object]:
    try:
        module = load(file)
    except BaseException as error:
        print_error(error)
        flush()
        os._exit(1)
    function = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)
    if not callable(function):
        channel.send(("refused", f"{file.name} has no function {name}"))
        sys.exit()
    if not takes_one_argument(function):
        channel.send(("refused", f"{name} must take one argument: the instance, as text"))
        sys.exit()
    flush()
    return function


def main() -> None:
    folder, directory, name, *command, descriptor = sys.argv[1:]
    scratch = Path(folder)
    os.set_inheritable(int(descriptor), False)
    channel = Connection(int(descriptor))
    redirect(scratch)
    os.chdir(directory)
    random.seed(0)
    function = find_function(channel, Path(command[0]).resolve(), name) if name else None
    generator = random.getstate()
    channel.send(("ready",))
    while channel.recv():
        began = time.perf_counter()
        if function is None:
            try:
                pid = start_program(command, scratch)
            except OSError as error:
                channel.send(("refused", f"cannot run {command[0]}: {error.strerror}"))
                return
        elif (pid := os.fork()) == 0:
            channel.close()
            random.setstate(generator)  # a fork reseeds it, even if the solver chose a seed
            call(function, scratch)
        _, status, usage = os.wait4(pid, 0)
        seconds = time.perf_counter() - began
        code = os.waitstatus_to_exitcode(status)
        channel.send(("done", code, seconds, usage.ru_maxrss * RSS_UNIT, has_children()))


if __name__ == "__main__":
    main()
