"""A game’s tree of results, and comparing its positions."""
