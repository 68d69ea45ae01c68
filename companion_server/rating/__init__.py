"""Semantics, familiarity and distinguishability, after EvIcon (2021)."""
