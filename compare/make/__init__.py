"""Crosswords to publish: from words and a grid to a page."""
