"""Running procedures, one activation at a time."""
