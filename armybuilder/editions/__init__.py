"""A book's draft and its editions: publishing, following, which one an army builds from, and moving it on."""
