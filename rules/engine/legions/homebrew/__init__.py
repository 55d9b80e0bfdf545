"""Players' own entries, which pages call inventions and files call homebrew."""
