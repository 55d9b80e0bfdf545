"""Keeping a battle at the table: its wounds, mana, turn and score.

Legions of Battle only: starting one is gated by `Feature.PLAY`.
"""
