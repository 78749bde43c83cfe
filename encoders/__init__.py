"""CP-SAT and SAT models. Never imports `solvers`."""
