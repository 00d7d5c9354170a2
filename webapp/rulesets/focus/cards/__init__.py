"""The cards of a round: ability decks and their lines, modifiers, and cards that are set by hand."""
