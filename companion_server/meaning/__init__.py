"""Which drawings go with which words."""
