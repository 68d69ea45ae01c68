"""Finds a design's icons, after Zang et al. (2021), and the text around them that is only pixels."""
