"""The tuning bench: how each base runs and pushes."""
