"""Making a position match the real board."""
