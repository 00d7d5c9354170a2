"""Tokens, panels and buttons."""
