"""What was found: the results file, the journal, and summaries."""
