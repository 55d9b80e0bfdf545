"""The form in which a player designs a Legions of Battle unit."""
