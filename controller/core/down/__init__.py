"""One down, from the set to the whistle: which bump is next, and who has the ball."""
