"""The checker of shortest paths. It shares no code or table with a solver.

docs/proofs.md argues that it is sound. `bounds.py` and `search.py` must be trusted for that, and
`tables.py` need not be.
"""
