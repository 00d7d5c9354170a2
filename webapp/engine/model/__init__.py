"""Positions and what they are made of."""
