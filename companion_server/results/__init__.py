"""What Glyphwise answers. These records are also its JSON."""
