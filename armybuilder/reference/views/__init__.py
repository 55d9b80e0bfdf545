"""rulebook.py and learning.py serve Legions of Battle, and other_games.py every smaller game."""
