"""A module for each thing that a player does with books."""
