"""What organisers and players type."""
