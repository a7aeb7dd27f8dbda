"""Staying in character."""

from potato.runtime.part import Part


class Gravity(Part):
    pass
