"""The forms in which a player invents, and a book's page of inventions. Legions of Battle only."""
