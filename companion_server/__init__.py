"""Glyphwise: finds, names and rates the icons of a design, and writes their tooltips."""

__version__ = "0.1.0"
