import os
import sys

# `python -m` puts the working folder first, where a user's `puzzles.py` would hide our package.
if not sys.flags.safe_path and sys.path[0] != os.path.dirname(os.path.dirname(__file__)):  # noqa: PTH120
    del sys.path[0]

from compare.cli import main

raise SystemExit(main())
