"""Somebody for the solitaire coach to play against."""
