"""The icons that every model learns from."""
