"""Screens with known icons: synthetic ones, and real ones from a folder."""
