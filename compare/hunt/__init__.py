"""`compare validate`: look for an instance that a solver gets wrong, and make it small."""
