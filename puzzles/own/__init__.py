"""A puzzle that a user defines in one file. docs/own-puzzle.md gives the file's interface."""
