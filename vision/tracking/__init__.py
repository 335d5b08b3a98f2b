"""From pictures to the poses of the figures and the ball."""
