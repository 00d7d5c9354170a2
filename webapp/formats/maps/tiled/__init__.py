"""Hex maps from the Tiled map editor."""
