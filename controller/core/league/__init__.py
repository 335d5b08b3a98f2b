"""Leagues: the schedule, the standings and the playoffs."""
