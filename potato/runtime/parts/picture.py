"""What Potato makes of each person."""

from potato.runtime.part import Part


class Picture(Part):
    pass
