"""Checking Potato's claims about itself."""

from potato.runtime.part import Part


class Audit(Part):
    pass
