"""Armies in and out: import, export, and pricing a file over HTTP."""
