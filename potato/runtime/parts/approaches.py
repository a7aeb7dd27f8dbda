"""Speaking first."""

from potato.runtime.part import Part


class Approaches(Part):
    pass
