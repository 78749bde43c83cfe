"""The process in which a puzzle's file generates, checks and draws, and is challenged."""

import sys
from functools import lru_cache, partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from puzzles.errors import InputError
from puzzles.own.challenge import LiveChallenger, Model
from puzzles.own.code import Code
from puzzles.own.rules import LiveRules

_MODELS_KEPT = 16


def _model_of(code: Code, instance: str) -> Model | None:
    """CP-SAT takes most of a second to import, so that waits until it is needed."""
    if "model" not in code:
        return None
    model: Model | None = import_module("encoders.own.inspection").inspect(code, instance)
    return model


def main() -> None:
    path, descriptor = sys.argv[1:]
    channel = Connection(int(descriptor))
    try:
        code = Code(Path(path))
        rules = LiveRules(code)
        challenger = LiveChallenger(rules, lru_cache(_MODELS_KEPT)(partial(_model_of, code)))
        channel.send(("done", rules.file()))
        while True:
            method, *arguments = channel.recv()
            asked = rules if hasattr(rules, method) else challenger
            channel.send(("done", getattr(asked, method)(*arguments)))
    except (EOFError, ConnectionError):
        return
    except InputError as error:
        channel.send(("refused", error))
    except MemoryError:
        channel.send(("exhausted",))
