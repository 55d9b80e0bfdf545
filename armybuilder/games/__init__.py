"""The registry of games, and a folder for each game's web side. Nothing else asks which game an army is of."""
