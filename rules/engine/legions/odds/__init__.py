"""Exact odds, by convolution. A distribution is a tuple whose nth figure is the chance of n."""
