"""The pure step that joins down, referee and game: state and input in, new state and effects out."""
