"""The pages on which packs are written, and those on which they are read and chosen."""
