"""Potato's account of itself."""

from potato.runtime.part import Part


class Narrative(Part):
    pass
