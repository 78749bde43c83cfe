"""A built-in sudoku solver that misbehaves on the empty grid, or miscounts."""

import ctypes
import os
from dataclasses import replace

from puzzles.solving import Proof
from solvers.sudoku import naive


def solve(instance, request, fault):
    if fault == "undercount":
        return naive.solve(instance, replace(request, limit=1))
    if fault == "bad-proof":
        return replace(naive.solve(instance, request), proofs=(Proof("truth", [[1]], ["0"]),))
    if not any(instance.cells):
        if fault == "hang":
            ctypes.PyDLL(None).sleep(600)  # holding the GIL, as the SAT libraries do
        if fault == "abort":
            os.abort()
        hoard = []
        while fault == "hoard":
            hoard.append(b"x" * 2**20)
        raise ZeroDivisionError("planted")
    return naive.solve(instance, request)
