"""Commands in, state and events out: over MQTT and to the page."""
