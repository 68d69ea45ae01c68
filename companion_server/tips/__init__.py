"""Tooltips and infotips, after White's paper on generating infotips."""
