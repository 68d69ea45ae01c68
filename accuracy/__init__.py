"""Measures how often Glyphwise is right, from outside: through its command and the JSON that it prints."""
