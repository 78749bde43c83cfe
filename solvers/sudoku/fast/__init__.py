"""The compiled sudoku solver. docs/fast-sudoku.md describes the method."""
