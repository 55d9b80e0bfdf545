"""A roster written out for people or programs to read."""
