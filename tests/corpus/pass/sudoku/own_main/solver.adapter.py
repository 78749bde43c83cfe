from adapt import program, shaped

solver = program(
    "solver.c",
    main="""
    int cells[81];
    for (int at = 0; at < 81; at++) scanf("%d", cells + at);
    if (!crack(cells, 0)) puts("no solution");
    else for (int at = 0; at < 81; at++) printf("%d", cells[at]);
""",
)


def solve(grid):
    return solver.run(shaped(grid, "spaced-rows"))
