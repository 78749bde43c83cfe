"""The optimiser, under the name that programs import it by."""

from solvers.crossword.construct.optimise import Filling, best_fill, better_fills

__all__ = ["Filling", "best_fill", "better_fills"]
