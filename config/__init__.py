"""The site as a whole: its settings, its addresses, and hosting it."""

__version__ = "1.1.0"
