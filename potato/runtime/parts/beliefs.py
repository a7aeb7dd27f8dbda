"""Opinions, and what moves them."""

from potato.runtime.part import Part


class Beliefs(Part):
    pass
