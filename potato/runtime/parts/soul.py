"""Amendments to who Potato is."""

from potato.runtime.part import Part


class Soul(Part):
    pass
