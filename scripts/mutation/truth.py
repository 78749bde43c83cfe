"""Whether a mutant is truly wrong: it is called beside its original, on random instances."""

import os
import resource
import signal
import time
from collections.abc import Iterable
from typing import Any, Literal, get_args

from scripts.mutation.rules import Names, Original

Truth = Literal["right", "wrong", "endless", "slow"]
"""`wrong` is a wrong answer or a crash. `endless` is no answer in _LEAST_SECONDS where the original
needs _AT_ONCE. `slow` is no answer on some harder instance, which proves nothing."""

_TRUTHS: tuple[Truth, ...] = get_args(Truth)
_LEAST_SECONDS = 1.0
_AT_ONCE = 0.001
_PATIENCE = 10
_MEMORY = 2**31


class _Late(BaseException):
    pass


def _loaded(source: str) -> Names:
    names: Names = {"__name__": "mutant"}
    exec(source, names)
    return names


def _give_up(*_: object) -> None:
    raise _Late


class Examination:
    def __init__(self, original: Original, source: str, instances: Iterable[Any]) -> None:
        self._original = original
        self._known = []
        names = _loaded(source)
        for instance in instances:
            began = time.process_time()
            answer = original.answer(names, instance)
            self._known.append((instance, answer, time.process_time() - began))
            assert answer is None or original.is_right(instance, answer, answer)

    def truth_of(self, mutant: str) -> Truth:
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
            signal.signal(signal.SIGPROF, _give_up)
            os._exit(_TRUTHS.index(self._examine(mutant)))
        return _TRUTHS[os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])]

    def _examine(self, mutant: str) -> Truth:
        """Times are CPU time, so a busy machine changes nothing."""
        instance, seconds = None, 0.0
        try:
            names = _loaded(mutant)
            for instance, expected, seconds in self._known:
                signal.setitimer(signal.ITIMER_PROF, max(_LEAST_SECONDS, _PATIENCE * seconds))
                answer = self._original.answer(names, instance)
                signal.setitimer(signal.ITIMER_PROF, 0)
                if (answer is None) != (expected is None):
                    return "wrong"
                if answer is not None and not self._original.is_right(instance, answer, expected):
                    return "wrong"
        except (_Late, MemoryError):
            return "endless" if seconds <= _AT_ONCE and expected is not None else "slow"
        except Exception:
            return "wrong"
        return "right"
