"""How people pass this puzzle to their solvers, and print its answers."""
