"""Keeps the translations in armybuilder/locale/ in step with the source, with no need of gettext's programs."""
