"""Keeping a battle at the table. Legions of Battle only."""
