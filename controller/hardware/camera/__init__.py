"""The link to the camera process."""
