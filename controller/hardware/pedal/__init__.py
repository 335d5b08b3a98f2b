"""Foot pedals, wherever they are plugged in."""
