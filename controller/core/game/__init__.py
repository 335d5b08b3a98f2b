"""The scorekeeper: FAT8's rules as pure functions from a game and an entry to the next game."""
