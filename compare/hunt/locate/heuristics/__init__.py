"""Sliding heuristics, checked on every 3x3 board: alone, or to aim a hunt."""
