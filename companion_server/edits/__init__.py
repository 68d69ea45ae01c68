"""Decides what to draw and to change in a design. The hosts only apply it."""
