"""The words and clues that a puzzle draws on."""
