"""The admin's pages for the catalogue."""

from rules.admin import legions, mathain  # importing them registers their pages
from rules.admin.labels import label_catalogue

__all__ = ["legions", "mathain"]

label_catalogue()
