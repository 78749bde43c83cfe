"""One module for each group of rows in the benchmark table."""
