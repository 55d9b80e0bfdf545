"""The CSV spreadsheet, with one row for each unit. docs/files-and-api.md describes it."""
