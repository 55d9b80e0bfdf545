"""The owner's Share page, and the rosters that its links open."""
