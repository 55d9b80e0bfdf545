"""A fair price: what starter troops of the same role and fighting strength cost. docs/fair-price.md has the method."""
