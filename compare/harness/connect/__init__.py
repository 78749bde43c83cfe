"""How an outside solver is called and read."""
