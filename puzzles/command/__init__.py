"""Russian text-adventure commands: which noun plays which role."""
