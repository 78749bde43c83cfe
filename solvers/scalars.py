"""Operations on whole numbers that several compiled searches use."""

from typing import Any

import numpy as np
from numba.extending import intrinsic

from puzzles.compiled import Compiled, inlined


def _bit_count(_context: Any, number: Any) -> Any:
    return number(number), lambda _context, builder, _signature, values: builder.ctpop(*values)


bit_count: Compiled = intrinsic(_bit_count)


@inlined
def next_random(search: Any) -> Any:
    """32 bits from the SplitMix64 generator whose state is `search.random`."""
    bits = search.random = search.random + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(32))
