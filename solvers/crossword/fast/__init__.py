"""The compiled crossword filler. docs/fast-crossword.md describes the method."""
