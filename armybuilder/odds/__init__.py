"""The odds pages, the designer's "How it fares" and POST /api/odds. Legions of Battle only.

They take units only from armies whose game has Feature.ODDS. rules/engine/legions/odds does the sums.
"""
