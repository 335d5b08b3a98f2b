"""How well the camera sees, from signals that need no labels."""
