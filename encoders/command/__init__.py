"""Models of an adventure command."""

from encoders import declare

SOLVERS = declare(
    __name__,
    cpsat="CP-SAT: an exact cover of the words by phrases in roles",
    sat="SAT: the same cover as clauses, with each parse blocked in turn",
)
