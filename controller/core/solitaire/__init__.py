"""Solitaire play: the dice charts, and FAT8's appendices on injuries, leadership and morale."""
