"""Pixels for a Scene: cut from a picture, or drawn from SVG by a worker process."""
