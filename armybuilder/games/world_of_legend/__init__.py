"""The web side of World of Legend."""
