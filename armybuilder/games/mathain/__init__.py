"""The web side of Mathain."""
