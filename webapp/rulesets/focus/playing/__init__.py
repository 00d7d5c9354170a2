"""The steps of a round. `rounds.py` says what comes next."""
