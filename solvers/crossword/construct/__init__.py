"""Making a crossword: designing a grid, placing theme words, and finding a good fill."""
