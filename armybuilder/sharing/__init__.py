"""Read-only links, edit links, frozen rosters and printing."""
