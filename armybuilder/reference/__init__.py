"""Each game's rules, to look up."""
