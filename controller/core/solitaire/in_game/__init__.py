"""What the charts' results do to a game: entries for the scorebook, and changes on the sideline."""
