"""The tables of the rulebook's reference, drawn from the live catalogue. sections.py lists its pages."""
