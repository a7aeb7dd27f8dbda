"""Tendencies that Potato notices in its own replies."""
