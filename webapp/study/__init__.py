"""Settling a rule: what-ifs, notes, forecasts, overlays and lessons. Knows no ruleset."""
