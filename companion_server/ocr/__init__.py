"""Finds lines of text in pixels, and reads them. It knows nothing of icons or layers."""
