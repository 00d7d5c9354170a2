"""What a ruleset declares, and reading its positions."""
