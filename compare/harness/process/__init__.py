"""Child processes under limits: hosts, the guardian, and a pool of warm ones."""
