"""A game as people read it: play-by-play, drives, box scores, and their exports."""
