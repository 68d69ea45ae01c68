"""Puts the plugins, and the companion's login item, on a designer's machine, and tells whether they are in order."""
