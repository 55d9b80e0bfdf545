"""The army's page and the unit's: saving each change, and undo."""
