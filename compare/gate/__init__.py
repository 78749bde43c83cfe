"""Regression checks for CI."""
