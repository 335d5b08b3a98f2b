"""A rule set, which the down and the game both follow."""
