"""Finish and Mend: one integer program that adds, removes, resizes and upgrades. Start with planning.py."""
