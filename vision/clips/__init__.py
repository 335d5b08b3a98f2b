"""Plays kept on disk, for replay and for `analyze`."""
