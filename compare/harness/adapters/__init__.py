"""Running an adapter, and reading what comes back. Nothing here guesses how a solver is called."""
