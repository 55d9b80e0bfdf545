"""The admin's pages for the catalogue. Only a site's owner reads them, so their text is not marked for translation."""

from rules.admin import legions, mathain  # importing them registers their pages

__all__ = ["legions", "mathain"]
