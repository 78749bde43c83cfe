"""The parts of `scripts.build_clues`."""
