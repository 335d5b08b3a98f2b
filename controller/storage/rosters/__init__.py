"""Rosters: reading them from spreadsheets, and checking them against the rules."""
