"""The games' rules in plain Python: choices go in, and a priced and checked Roster comes out. No Django here."""

from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
