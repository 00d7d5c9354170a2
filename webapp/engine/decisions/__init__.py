"""Steps, questions and picks, which are their own explanations."""
