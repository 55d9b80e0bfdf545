"""Passing the custom entries of Legions of Battle from site to site. rules/site.py holds the addresses."""
