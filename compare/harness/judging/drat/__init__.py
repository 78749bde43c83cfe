"""The checker of DRAT proofs. It shares no code with an encoder or a SAT engine."""
