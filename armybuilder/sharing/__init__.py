"""Read-only links, edit links, frozen rosters and printing.

core/access.py checks a link when it is opened, and snapshots.py says what a frozen roster stores.
"""
