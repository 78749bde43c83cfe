"""Handwritten searches for the sliding puzzle."""

from puzzles.solving import Setting, Solver

SOLVERS = (
    Solver(
        "backtrack",
        "solvers.sliding.backtrack",
        "depth-first branch and bound",
        (
            Setting("stop", "shortest", "the solution to stop at", ("shortest", "first")),
            Setting("bound", 4, "the first bound on the length; it grows until a path fits"),
            Setting(
                "estimate",
                "none",
                "a lower bound on the moves still needed, to cut branches sooner",
                ("none", "manhattan"),
                ablate=True,
            ),
        ),
        roles=("textbook",),
        default=True,
        traces=True,
        limits="3x3, or about 20 moves on larger boards",
    ),
    Solver(
        "fast",
        "solvers.sliding.fast.solver",
        "compiled IDA* with pattern databases; row by row if any length will do",
        (
            Setting(
                "tables",
                "small",
                "large ones are quicker on up to 16 cells, but take 577 MB for 4x4",
                ("small", "large"),
            ),
            Setting("threads", 1, "the threads that share the search for a shortest path"),
        ),
        roles=("reference",),
        default=True,
        limits="shortest paths up to 4x4, and short ones beyond; any size if any length will do",
        easy="solvers.sliding.fast.easy",
    ),
    Solver(
        "bfs",
        "solvers.sliding.bfs",
        "breadth-first search on networkx, the exact reference",
        work="boards",
        limits="9 cells, not counting a pocket, or a single row or column",
        libraries=("networkx",),
    ),
    Solver(
        "dfs",
        "solvers.sliding.dfs",
        "depth-first search; its paths are far from shortest",
        traces=True,
        limits="10 cells; on more it usually gives up",
    ),
    Solver(
        "astar",
        "solvers.sliding.astar",
        "A* search",
        (
            Setting(
                "heuristic",
                "manhattan",
                "Manhattan distance, misplaced tiles, or Manhattan with linear conflicts",
                ("manhattan", "misplaced", "conflict"),
                ablate=True,
            ),
            Setting(
                "blank",
                "ignored",
                "whether the heuristic takes the blank for a tile",
                ("ignored", "counted"),
                unsound={"counted": "it overestimates, so a path called shortest may not be"},
            ),
        ),
        traces=True,
        limits="3x3, or about 40 moves on larger boards",
    ),
)
