"""Editing the game file that a position holds."""
