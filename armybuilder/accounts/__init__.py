"""Optional accounts, and all that a player has stored: adopting, downloading and deleting it."""
