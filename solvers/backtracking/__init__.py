"""The readable search that crossword and sudoku share. Importing this declares only its options."""

from dataclasses import replace

from puzzles.solving import Setting

ORDER = Setting(
    "order",
    "mrv",
    "which variable comes next",
    ("static", "mrv", "degree", "thesis", "domwdeg"),
    ablate=True,
)
VALUES = Setting(
    "values", "plain", "which value is tried first", ("plain", "letters", "lcv"), ablate=True
)
INFERENCE = Setting(
    "inference", "forward", "what is ruled out after a try", ("none", "forward", "ac3"), ablate=True
)
JUMP = Setting(
    "jump",
    "conflict",
    "where a dead end goes back to",
    ("chronological", "backjump", "conflict"),
    ablate=True,
)
JUMP_OR_CROSSING = replace(
    JUMP,
    choices=(*JUMP.choices, "crossing"),
    unsound={
        "crossing": "the thesis's rule as written: it bans a letter of the latest crossing slot "
        "whatever caused the dead end, and so loses fills"
    },
)
DEFAULT_STEPS = 20_000
STEPS = Setting("steps", DEFAULT_STEPS, "repairs to make before giving up")
