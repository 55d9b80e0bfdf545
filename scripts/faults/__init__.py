"""Crowds and crashes: whatever the server acknowledges has to be stored, and stored once."""
