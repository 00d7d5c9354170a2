"""Setting a position up: blank boards, forms worked out from the models, and edits. Knows no ruleset."""
