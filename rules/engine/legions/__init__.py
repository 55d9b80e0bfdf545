"""The rules of Legions of Battle in plain Python: no Django, no queries."""
