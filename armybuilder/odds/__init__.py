"""What the odds pages show."""
