"""The rulebook's reference. sections.py lists its pages of tables, and quick.py has the quick reference."""
