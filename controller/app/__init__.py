"""Puts the service together: the settings, the loop that feeds the table, and the processes."""
