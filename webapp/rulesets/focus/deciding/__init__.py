"""Who acts, on whom and from where, and why not otherwise. Nothing here changes a position but the order."""
