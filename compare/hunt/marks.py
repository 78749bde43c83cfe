"""Moved."""

from compare.marking.sheet import as_csv

__all__ = ["as_csv"]
