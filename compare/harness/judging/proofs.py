"""Checks a solver's DRAT proof with `dratify`, which shares no code with any SAT engine."""

from dratify import CNF, check_proof

from puzzles.solving import Proof


def verify(proof: Proof) -> str | None:
    """None if the steps refute the clauses; otherwise, why they do not."""
    formula = CNF()
    try:
        for clause in proof.clauses:
            formula.add_dimacs(clause)
        # Every step must follow by unit propagation, which is all that the engines use. The
        # checker keeps a unit whose reason is deleted, and a RAT step could then deny that unit.
        result = check_proof(formula, "\n".join(proof.steps), check_rat=False)
    except ValueError as error:
        return f"the proof is malformed: {error}"
    if result.ok:
        return None
    if result.failed_step > 0:
        return f"step {result.failed_step} of the proof does not follow from the clauses before it"
    return "the proof ends without deriving the empty clause"
