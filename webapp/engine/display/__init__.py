"""What a ruleset can put on the page, as data."""
