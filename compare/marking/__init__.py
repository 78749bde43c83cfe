"""Marking a class: each submission is hunted apart from the others, and gets a score and a page."""
