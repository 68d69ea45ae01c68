"""Turns what a rule wants into a fix: in words for every check, and as edits when the designer asks for it."""
