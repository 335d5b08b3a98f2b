"""Getting a board going: what `bumpboard setup`, `flash` and `doctor` do."""
