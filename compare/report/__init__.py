"""Results files merged into a page, tables and plots. Nothing here runs a solver."""
