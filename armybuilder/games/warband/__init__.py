"""The web side of the warband skirmish."""
