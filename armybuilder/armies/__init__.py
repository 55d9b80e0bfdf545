"""Whole armies: loading and pricing one, writing to one, the home page and the bin."""
