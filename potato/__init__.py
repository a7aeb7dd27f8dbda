"""Potato: the runtime of a small companion robot."""
