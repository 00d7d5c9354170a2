"""Positions, steps, questions, picks and history. Knows no ruleset."""
