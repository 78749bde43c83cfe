"""Handwritten search. Never imports `encoders`."""
