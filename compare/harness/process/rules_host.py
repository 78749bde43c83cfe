"""The process in which a puzzle's file generates, checks and draws."""

import sys
from multiprocessing.connection import Connection
from pathlib import Path

from puzzles.errors import InputError
from puzzles.own.code import Code
from puzzles.own.rules import LiveRules


def main() -> None:
    path, descriptor = sys.argv[1:]
    channel = Connection(int(descriptor))
    try:
        rules = LiveRules(Code(Path(path)))
        channel.send(("done", rules.file()))
        while True:
            method, *arguments = channel.recv()
            channel.send(("done", getattr(rules, method)(*arguments)))
    except (EOFError, ConnectionError):
        return
    except InputError as error:
        channel.send(("refused", error))
    except MemoryError:
        channel.send(("exhausted",))
