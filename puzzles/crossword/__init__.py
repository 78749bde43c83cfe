"""Crossword fill."""
