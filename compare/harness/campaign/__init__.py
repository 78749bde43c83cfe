"""Getting many runs done: jobs, cores and clusters."""
