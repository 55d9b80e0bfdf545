"""The army's page, the unit's page, and what their controls post."""
