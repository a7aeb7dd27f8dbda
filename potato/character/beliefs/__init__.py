"""Opinions that evidence moves and pressure does not."""
