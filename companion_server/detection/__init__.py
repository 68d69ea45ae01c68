"""Finds and names icons, after Zang et al. (2021), and works out what part each one plays."""
