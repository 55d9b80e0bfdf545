"""The figures that a player owns: counting them, and what an army is short of."""
