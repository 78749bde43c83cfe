"""How an outside solver is called and read. Probing finds it, and from then on it is fixed."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Connection:
    call: str = ""
    """Such as `Solution().solveSudoku({board})`, or `program {file} < {size} {board}`."""
    layout: str = "text"
    marks: str = ""
    """How a grid is laid out, and what stands for an empty cell. `text` is the text form."""
    answer: str = "returned"
    """Where the answer appears: `returned`, `argument`, `object`, `global` or `printed`, and then
    any steps into that value, as in `returned.0` or `global.grid`."""
    reading: str | None = None
    """Which of the puzzle's ways to read it, such as `tiles`. None if no probe has told."""
    preamble: int = 0
    """Lines that it prints first whatever the instance, and that hold an example."""
    no: tuple[str, ...] = ()
    """What it did on probes with no solution, and on no others, such as `returns False`."""
    usual: tuple[str, ...] = ()
    """What it did beside its answers, which therefore says nothing."""
    lists_all: bool = False
    """It goes on to give every solution, so it is stopped after the first few."""
    options: dict[str, str] = field(default_factory=dict, hash=False)
    """The puzzle's options that it takes for granted: its own goal or size."""
    file: str = ""
    """The file that holds the solver, within a folder."""
    whole: bool = False
    """Importing a Python file runs its demonstration too."""
    python: str | None = None
    """The interpreter that has the modules that it imports, if ours does not."""
    doubt: str | None = None
    """A habit that may as well be a bug. Until the user vouches for it, there is no pass."""
    guessed: bool = False
    """No probe bore it out, so nothing but a bare answer is held against the solver."""
    line: str = ""
    """All of this in a sentence."""
