"""The builder's changes to an army. Each function is one transaction."""
