"""Vocabulary that every package shares."""
