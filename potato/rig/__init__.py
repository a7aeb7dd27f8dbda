"""Scenarios, played against the production supervisor."""
