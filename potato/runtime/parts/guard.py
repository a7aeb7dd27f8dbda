"""The guard that every change to who Potato is must pass."""

from potato.runtime.part import Part


class Guard(Part):
    pass
