"""A puzzle as a page, or as a file for other programs."""
