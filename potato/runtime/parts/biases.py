"""Noticing Potato's own tendencies."""

from potato.runtime.part import Part


class Biases(Part):
    pass
