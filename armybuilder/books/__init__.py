"""Army books, which pages call lists, and Finish my army. Legions of Battle only."""
