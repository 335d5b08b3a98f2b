"""Where pictures come from: webcams, streams and recordings."""
