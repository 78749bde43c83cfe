"""The command line. Nothing is imported until Ctrl-C can be caught."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    try:
        from compare.cli import dispatch, exits, head_start

        if argv is None:
            exits.take_over_ctrl_c()
            head_start.take(sys.argv[1:])
        return exits.code_of(lambda: dispatch.dispatch(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
