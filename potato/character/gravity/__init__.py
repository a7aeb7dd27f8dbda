"""Persona gravity: noticing drift out of character, and pulling back from it."""
