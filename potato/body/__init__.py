"""Readings to feelings and fear episodes. Pure: no I/O and no model."""
