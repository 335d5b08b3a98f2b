"""How pixels map to millimetres on the field."""
