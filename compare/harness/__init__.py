"""Runs solvers under limits and judges their claims, whatever the puzzle."""
