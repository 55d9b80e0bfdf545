"""The admin's pages for the catalogue of Legions of Battle."""

from rules.admin.legions import pages  # importing it registers them

__all__ = ["pages"]
