"""Plays a game that is written as data. docs/game-files.md has the format."""
