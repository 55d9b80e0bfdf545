"""The CSV spreadsheet, with one row for each unit. Legions of Battle only: exports.py asks for Feature.SPREADSHEET.

writer.py writes one and reader.py reads one. docs/files-and-api.md describes it. Its headers and cells are English
in every language, and what Muster says about them is in the reader's.
"""
