"""What players make: a package for each feature. docs/architecture.md has the tree and the layers."""
