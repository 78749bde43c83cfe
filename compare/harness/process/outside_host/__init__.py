"""The process that starts an outside solver, once for each instance.

A Python file is imported once, and each call is made in a fresh fork, so that no state passes
between instances and every failure replays.

This package imports nothing of Crosscheck's, so that the solver's neighbours may have any name.
It may run in the user's own Python, so it keeps to what 3.8 has.
"""
