"""The motor, the pedals, and the link to the camera process."""
