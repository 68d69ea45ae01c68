"""From pixels to what an icon looks like and means. Detection and rating both build on it."""
