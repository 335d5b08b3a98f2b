"""Sees the thrown or kicked felt ball: its streaks, their path, and what it touched first."""
