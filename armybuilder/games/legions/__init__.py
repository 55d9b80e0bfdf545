"""The web side of Legions of Battle: its designer, its army file and its reference tables."""
