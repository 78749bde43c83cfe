"""The judge, and checking proofs."""
