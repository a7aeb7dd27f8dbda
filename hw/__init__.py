"""Drivers: bytes in, typed readings in SI units out."""
