"""Formations and plays, which the opponent calls and the simulator sets."""
