"""rulebook.py serves Legions of Battle, and other_games.py every smaller game."""
