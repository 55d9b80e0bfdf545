"""The web side of BattleLust."""
