"""A battle at the table. It runs in the page, and the server stores its log and checks it.

Legions of Battle only: starting one is gated by `Feature.PLAY`.
"""
