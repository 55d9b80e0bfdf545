"""The forms of the odds pages."""
