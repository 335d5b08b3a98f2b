"""The motor: one interface, and a driver for each way of switching it."""
