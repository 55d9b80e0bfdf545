"""The odds pages and their API. Legions of Battle only."""
