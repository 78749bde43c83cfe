"""The checker of search trees. docs/proofs.md has their format, and the argument for them."""
