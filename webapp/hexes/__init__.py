"""Coordinates, layouts, lines of sight and path search. Knows no game."""
