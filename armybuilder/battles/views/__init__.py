"""Starting and joining a battle, playing it, and its result."""
