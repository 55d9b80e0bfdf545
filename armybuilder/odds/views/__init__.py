"""The pages of odds, and those of fair prices."""
